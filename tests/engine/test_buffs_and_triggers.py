from collections import Counter
from typing import get_args

import msgspec
import pytest
from msgspec.structs import replace

from engine import BLUE, RED, Patch
from engine.content import CONTENT
from engine.model.abilities import Ability, Action, Amounts, Trigger
from engine.model.balance import Balance
from engine.model.buffs import Buff, added
from engine.model.effects import FOE, SELF, Apply, Cleanse, Damage
from tests.engine.battle import against_post, balance_data, face_off, lane, lee_sin, near, wave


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


def test_two_reflecting_effects_stop_at_the_depth_cap_when_the_guard_does_not_stop_them(caplog):
    reflected = set()

    def reflect(cast, numbers):
        """Each level of the chain is one new item's, so none of them is ever re-entered."""
        depth = len(cast.me.triggers_running) + len(cast.foe.triggers_running)
        if depth not in reflected:
            reflected.add(depth)
            yield from echo(cast, numbers)

    patch, bearer = charms(60, struck=reflect)
    turn = face_off(2, bearer, bearer, patch=patch).play("Q1_CAST", "WAIT")

    assert Counter(event.by for event in turn.report.events if event.damage == 1) == {BLUE: 50, RED: 50}
    assert "stopped at depth 100" in caplog.text


def test_every_trigger_fires_at_its_moment():
    fired = []

    def noting(trigger):
        return lambda _cast, _numbers: fired.append(trigger) or ()

    patch, bearer = charms(**{trigger: noting(trigger) for trigger in get_args(Trigger)})
    start = face_off(2, replace(bearer, skills={"E": 1}), patch=patch).with_waves(red=[wave(27, (1,), ())])
    start.where(BLUE, experience=patch.experience_for_level[1]).play("ALL_IN+E1_CAST", "AA_CHAMP")

    assert fired == [
        "turn_start",
        "cast",
        "hit",
        "hit",
        "swing",
        "struck",
        "last_hit",
        "turn_end",
        "level_up",
    ]


def test_stacks_are_capped_by_tag_and_only_a_renewing_one_lengthens_the_others():
    old, other = Buff("cut", "bleed", 1, turns=1, stack_cap=3), Buff("gash", "bleed", 1, turns=1)
    new = replace(old, turns=4)

    assert [buff.turns for buff in added((old, other), new)] == [1, 4, 1]
    assert [buff.turns for buff in added((old, other), replace(new, renews=True))] == [4, 4, 1]


@pytest.mark.parametrize(
    ("cleanse", "left"),
    [
        (Cleanse("mud"), {"tar", "curse", "fire"}),
        (Cleanse(stat="slow"), {"curse", "fire"}),
        (Cleanse("curse"), {"mud", "tar", "curse", "fire"}),
    ],
)
def test_cleansing_takes_removable_buffs_by_tag_or_by_kind(cleanse, left):
    patch, bearer = charms(actions=(Action("WASH", lambda _cast, _numbers: [cleanse]),))
    mud, fire = Buff("mud", "slow", 0.1, turns=5), Buff("fire", "burn", 1, turns=5)
    buffs = mud, replace(mud, tag="tar"), replace(mud, tag="curse", removable=False), fire

    assert lane(bearer, patch=patch).bearing(BLUE, *buffs).play("WAIT+WASH", None).buffs() == left


def test_damage_dealt_and_taken_multiply_each_other_but_not_true_damage():
    start = against_post(2, lee_sin(Q=1))
    changed = start.bearing(BLUE, Buff("rage", "damage_dealt", 0.5)).bearing(
        RED, Buff("calm", "damage_taken", 0.5, mode="multiply")
    )

    assert changed.play("Q1_CAST", None).attack().damage == near(
        start.play("Q1_CAST", None).attack().damage * 0.75
    )
    assert changed.play("IGNITE", None).hurt(RED, "ignite") == start.play("IGNITE", None).hurt(RED, "ignite")


def test_a_burn_is_true_damage_and_a_bleed_is_physical():
    start = lane().bearing(RED, Buff("fire", "burn", 10, turns=2), Buff("cut", "bleed", 10, turns=2))
    turn = start.idle(2)

    assert (turn.hurt(RED, "fire"), turn.hurt(RED, "cut")) == (10, near(start.physical(10)))
    assert turn.idle().hurt(RED, "fire") == 0


def test_shields_add_up_and_absorb_damage_over_time_too():
    shields = Buff("first", "shield", 6, turns=3), Buff("second", "shield", 6, turns=3)
    turn = lane().bearing(RED, Buff("fire", "burn", 10), *shields).idle()

    assert (turn.red.hp, turn.red.shield, turn.buffs(RED)) == (turn.red.max_hp, 2, {"second"})
