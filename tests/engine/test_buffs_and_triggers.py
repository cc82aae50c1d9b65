import msgspec
from msgspec.structs import replace

from engine import BLUE, RED, Patch
from engine.content import CONTENT
from engine.model.abilities import Ability, Action, Amounts
from engine.model.balance import Balance
from engine.model.buffs import Buff
from engine.model.effects import FOE, SELF, Apply, Damage
from tests.engine.battle import balance_data, face_off, lane, lee_sin


def charms(count=1, actions=(), **triggers):
    """A patch with that many items, all with the given behaviour, and a champion who carries them."""
    names = tuple(f"charm_{number}" for number in range(count))
    items = {f"items.{name}": {"price": 0, "rarity": "common", "effect": "charm"} for name in names}
    balance = msgspec.convert(balance_data({**items, "inventory_slots": 200}), Balance)
    effects = {**CONTENT.item_effects, "charm": Ability(Amounts, actions, triggers)}
    return Patch(balance, replace(CONTENT, item_effects=effects)), lee_sin(Q=1, items=names)


def echo(_cast, _numbers):
    yield Damage(FOE, 1, "true")


def test_additions_come_before_multipliers():
    buffs = (Buff("double", "armor", 2, mode="multiply"), Buff("plate", "armor", 14))

    assert lane().where(BLUE, buffs=buffs).stats().armor == (36 + 14) * 2


def test_only_the_strongest_slow_counts():
    buffs = (Buff("mud", "slow", 0.2), Buff("tar", "slow", 0.35))

    assert lane().where(BLUE, buffs=buffs).stats().move == 13


def test_a_buff_stacks_up_to_its_cap_and_the_oldest_stack_gives_way():
    def harden(_cast, _numbers):
        yield Apply(SELF, Buff("hardened", "armor", 10, turns=9, stack_cap=2))

    patch, bearer = charms(swing=harden)
    turn = face_off(2, bearer, patch=patch).play("AA_CHAMP", "AA_CHAMP", times=2)

    assert turn.stats().armor == 36 + 20
    assert [buff.turns for buff in turn.state.blue.champion.buffs] == [8, 8]


def test_health_falls_with_an_expiring_maximum():
    giant = lane().where(BLUE, buffs=(Buff("giant", "max_hp", 100),), hp=825_000)

    assert giant.idle().blue.hp == 725


def test_speed_from_a_cast_on_himself_counts_in_the_same_turn_and_in_its_forecast():
    def sprint(_cast, _numbers):
        yield Apply(SELF, Buff("sprint", "move_speed", 1.5, mode="multiply"))

    patch, bearer = charms(actions=(Action("SPRINT", sprint),))
    start = face_off(2, bearer, patch=patch)

    assert start.play("ALL_IN+SPRINT", "RETREAT").attack().result == "hit"
    assert "RETREAT" in set(start.forecast()["ALL_IN+SPRINT"].beats) - set(start.forecast()["ALL_IN"].beats)


def test_a_trigger_knows_whether_its_cause_was_direct_or_chained():
    causes = []

    def note(cast, _numbers):
        causes.append((cast.cause.source, cast.cause.chained))
        return ()

    patch, bearer = charms(hit=echo, struck=note)
    face_off(2, bearer, bearer, patch=patch).play("Q1_CAST", "WAIT")

    assert sorted(causes) == [("Q1_CAST", False), ("charm_0", True)]


def test_a_trigger_does_not_set_itself_off():
    patch, bearer = charms(hit=echo)

    assert face_off(2, bearer, patch=patch).play("Q1_CAST", "WAIT").hurt(RED, "charm_0") == 1


def test_two_champions_triggers_answer_each_other_once(caplog):
    patch, bearer = charms(struck=echo)
    turn = face_off(2, bearer, bearer, patch=patch).play("Q1_CAST", "WAIT")

    assert (turn.hurt(BLUE, "charm_0"), turn.hurt(RED, "charm_0"), caplog.messages) == (1, 1, [])


def test_a_chain_stops_at_depth_100_with_a_warning(caplog):
    fired = set()

    def pass_it_on(cast, numbers):
        if cast.slot not in fired and len(fired) == len(cast.me.triggers_running) - 1:
            fired.add(cast.slot)
            yield from echo(cast, numbers)

    patch, bearer = charms(110, hit=pass_it_on)
    face_off(2, bearer, patch=patch).play("Q1_CAST", "WAIT")

    assert len(fired) == 100
    assert "stopped at depth 100" in caplog.text
