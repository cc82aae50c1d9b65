from engine import BLUE, RED
from engine.model.buffs import Buff
from engine.model.events import Disabled
from engine.model.units import cells, turns
from tests.engine.battle import against_post, fielding, lane, near, post

ashe = fielding("ashe")


def test_she_kites_with_one_slowing_arrow():
    start = against_post(8, ashe(level=18))
    turn = start.play("HARASS_POS+AA_CHAMP", "WAIT")

    assert (turn.attack().swings, turn.buffs(RED)) == (1, {"frost"})
    assert turn.blue.at[0] < start.blue.at[0]
    assert turn.stats(RED).move < start.stats(RED).move


def test_she_presses_only_to_the_tip_of_her_range():
    reach = against_post(2, ashe()).stats().reach

    assert against_post(reach + 3, ashe()).play("PRESS", "WAIT").blue.at == (37 - reach, 12)


def test_swings_gather_the_focus_that_her_flurry_needs():
    turn, swings = against_post(8, ashe(Q=1)), 0
    while "Q_CAST" not in turn.choices():
        assert swings < turn.amount("Q", "stacks")
        turn = turn.play("AA_CHAMP", "WAIT")
        swings += turn.attack().swings

    assert swings >= turn.amount("Q", "stacks")


def test_her_flurry_spends_the_focus_on_faster_and_stronger_arrows():
    start = against_post(8, ashe(Q=1)).bearing(BLUE, Buff("focused", turns=2))
    turn = start.play("Q_CAST", "WAIT")
    arrow = start.stats().attack_damage * (1 + start.amount("Q", "damage_share"))

    assert turn.attack(BLUE, "AA_CHAMP").damage == near(start.physical(arrow) * turn.attack().swings)
    assert turn.stats().swings_per_turn > start.stats().swings_per_turn
    assert "Q_CAST" not in turn.choices()


def test_the_volley_slows_unless_a_minion_takes_it():
    start = against_post(14, ashe(W=1))
    hit = start.play("W_CAST", "WAIT")
    blocked = against_post(14, ashe(W=1), minions="wave").play("W_CAST", "WAIT")

    assert hit.attack().damage == near(start.physical(start.amount("W", "damage")))
    assert (hit.buffs(RED), blocked.buffs(RED), blocked.attack().result) == ({"deep_frost"}, set(), "blocked")


def test_the_hawk_shows_a_hidden_champion_for_a_while():
    start = lane(ashe(E=1), post(at=(30, 5)))
    shown = start.play("WAIT+E_CAST", "BUSH_IN")

    assert not [choice for choice in lane(ashe(E=1)).choices() if "E_CAST" in choice]
    assert (start.red.hidden, shown.red.hidden) == (True, False)
    assert shown.play(None, "BUSH_IN", times=turns(start.amount("E", "seconds")) + 1).red.hidden


def test_the_crystal_arrow_flies_past_minions_and_stuns():
    start = against_post(14, ashe(R=1), minions="wave")
    turn = start.play("R_CAST", "WAIT")

    assert turn.attack().damage == near(start.magic(start.amount("R", "damage")))
    assert turn.choices(RED) == ["STUNNED"]
    assert turn.play(None, "STUNNED").red.at == turn.red.at


def test_only_a_long_flight_stuns_through_tenacity():
    def resisted(gap):
        start = against_post(gap, ashe(R=1)).bearing(RED, Buff("grit", "tenacity", 0.5))
        return start.play("R_CAST", "WAIT").events(Disabled, RED)[0].resisted

    far = cells(against_post(2, ashe(R=1)).amount("R", "max_stun_distance"))

    assert (resisted(0), resisted(min(far, 37))) == ("tenacity", None)
