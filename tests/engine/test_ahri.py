import engine
from engine import BLUE, RED
from engine.model.buffs import Buff
from engine.model.events import Healed
from tests.engine.battle import against_post, fielding, lane, near, wave

ahri = fielding("ahri")


def test_enough_last_hits_heal_her():
    start = lane(ahri(hp=100)).with_waves(red=[wave(30, melee=(1, 465))])
    nearly = start.bearing(BLUE, Buff("essence", turns=0, charges=int(start.amount("P", "stacks")) - 1))
    turn = nearly.play("CS_SAFE", None)

    assert start.play("CS_SAFE", None).buff("essence").stacks == 1
    assert (turn.events(Healed, BLUE)[0].amount, turn.buffs()) == (near(start.amount("P", "health")), set())


def test_a_skill_costs_mana_and_is_not_offered_without_it():
    start = against_post(8, ahri(Q=1))
    cost = start.move("Q_CAST").cost(1)

    assert start.blue.resource == "mana"
    assert start.play("Q_CAST", None).blue.energy == near(
        start.blue.energy + (start.stats().energy_per_turn - cost) / 1000
    )
    assert "Q_CAST" not in start.where(BLUE, energy=cost - 1).choices()


def test_the_orb_passes_through_the_wave_as_magic_and_returns_as_true_damage():
    start = against_post(14, ahri(Q=1), minions="wave")
    turn, damage = start.play("Q_CAST", "WAIT"), start.amount("Q", "damage")

    assert (turn.attack().why, turn.attack().damage) == ("past_cover", near(start.magic(damage) + damage))
    assert turn.minion_health(RED)[-1] == near(start.idle().minion_health(RED)[-1] - 2 * damage)
    assert start.play("Q_CAST", "MV_DODGE").attack().why == "dodged"


def test_fox_fire_cannot_be_dodged_and_speeds_her_up():
    start = against_post(6, ahri(W=1))
    turn = start.play("W_CAST", "MV_DODGE")
    damage = start.amount("W", "damage") * (1 + start.amount("W", "later_flames_share"))

    assert turn.attack().damage == near(start.magic(damage))
    assert turn.stats().move > start.stats().move


def test_a_charmed_champion_can_only_walk_toward_her():
    start = against_post(14, ahri(E=1))
    charmed = start.play("E_CAST", "WAIT")

    assert charmed.attack().damage == near(start.magic(start.amount("E", "damage")))
    assert charmed.choices(RED) == ["CHARMED"]
    assert charmed.play("WAIT", "CHARMED").red.at == (37 - min(charmed.stats(RED).move, 12), 12)


def test_a_minion_takes_the_charm():
    turn = against_post(14, ahri(E=1), minions="wave").play("E_CAST", "WAIT")

    assert (turn.attack().result, turn.buffs(RED)) == ("blocked", set())


def test_spirit_rush_lunges_at_a_runner_or_hops_out_of_an_attack():
    start = against_post(14, ahri(R=1))
    lunge, hop = start.play("R1_CAST", "RETREAT"), start.play("R1_AWAY", "ALL_IN")

    assert lunge.attack().damage == near(start.magic(start.amount("R", "damage")))
    assert hop.attack(RED).why == "dash"
    assert hop.blue.at[0] < start.blue.at[0] < lunge.blue.at[0]


def test_her_dashes_run_out_and_only_the_first_costs_mana():
    start = against_post(8, ahri(R=1))
    turn = start.play("R1_CAST", "WAIT").where(BLUE, energy=0)
    for _ in range(int(start.amount("R", "dashes")) - 1):
        turn = turn.play("R2_CAST", "WAIT")

    assert not [choice for choice in turn.choices() if choice.startswith(("R1", "R2"))]


def test_a_recommended_point_can_wait_while_the_dearer_cast_would_be_lost():
    cost = against_post(8, ahri(Q=1)).move("Q_CAST").cost(1) / 1000
    state = against_post(8, ahri(Q=1, level=4, energy=cost)).state

    def ranks(keeping=None):
        return engine.learn_recommended(state, BLUE, keeping).blue.champion.ranks

    assert ranks() == ranks(lambda _: False) == {"Q": 2, "W": 1, "E": 1}
    assert ranks(lambda after: "Q_CAST" in engine.choices(after, BLUE)) == {"Q": 1, "W": 1, "E": 1}
