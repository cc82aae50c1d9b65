import pytest

from engine.bots import Decision
from engine.challenges.proofs import check, prove
from engine.challenges.run import follow
from engine.challenges.solver import Search, solve
from engine.challenges.stage import Verdict
from tests.challenges.stages import PATCH, condition, stage


def duel(blue, red, *conditions, cs=0, **terms):
    return stage(*conditions, bot="normal", blue={"champion": blue, "cs": cs}, red={"champion": red}, **terms)


@pytest.mark.parametrize(
    "solvable",
    [
        duel("zed", "ahri", "kill", "no_potion", turns=15),
        duel("darius", "ahri", "win_by_tower", turns=30),
        duel("ahri", "zed", "win_by_cs", "no_missed_cs", cs=22, turns=20),
        duel("lee_sin", "ashe", "ambushes 3", "flash_dodge"),
        duel("lee_sin", "zed", "land 2 Q2_CAST", "no_wasted_attack", turns=12),
        duel("garen", "ashe", "win", "within 9", cs=26, turns=20),
    ],
    ids=lambda each: each.terms.goal.kind,
)
def test_a_line_earns_the_goal_and_the_star_when_it_is_played_again(solvable):
    line = solve(solvable, PATCH, solvable.terms.stars, effort=10_000)
    assert follow(solvable, PATCH, line).verdict == Verdict(True, (True,) * len(solvable.terms.stars))


def test_the_same_stage_gives_the_same_line():
    fight = duel("ashe", "darius", "damage 400")
    assert solve(fight, PATCH) == solve(fight, PATCH) is not None


def test_it_learns_the_skill_that_the_goal_needs():
    first_level = stage("land 1 E1_CAST", turns=2, blue={"level": 1})
    assert solve(first_level, PATCH)[0].learn == ("E",)


def test_it_gives_up_within_its_effort():
    search = Search(stage("evade 1", turns=40), PATCH, (), effort=1500)
    assert search.line() is None
    assert 1000 < search.spent <= 1500


def test_it_stops_as_soon_as_it_has_tried_everything():
    search = Search(stage("kill", turns=3, menu=["WAIT", "RETREAT"]), PATCH, (), effort=1500)
    assert search.line() is None
    assert search.spent < 50


def test_stars_that_cannot_be_earned_together_get_a_line_each():
    close = {"blue": {"at": (29, 12)}, "red": {"at": (31, 12)}}
    either = stage("survive 1", "land 1 IGNITE", "land 1 Q1_CAST", turns=1, bot="habit:AA_CHAMP", **close)
    proof = prove(either, PATCH)
    assert proof.unreached == ()
    assert {(True, False), (False, True)} <= {
        follow(either, PATCH, line).verdict.stars for line in proof.lines
    }


def test_a_proof_names_what_no_line_reaches():
    assert prove(stage("hits 1", "evade 1", turns=2), PATCH).unreached == (condition("evade 1"),)
    assert prove(stage("evade 1", "no_flash", turns=1), PATCH).unreached == (
        condition("evade 1"),
        condition("no_flash"),
    )


def test_a_stored_line_that_no_longer_plays_is_replaced():
    easy, stale = stage("hits 1"), ((Decision("R_CAST"),),)
    assert check(easy, PATCH, stale).lines == ()
    assert prove(easy, PATCH, stale).unreached == ()
