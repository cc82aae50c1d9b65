import pytest

from engine import BLUE, RED, RuleError
from engine.model.buffs import CONTROLS, Buff
from engine.model.events import Disabled
from tests.engine.battle import FULL_KIT, against_post, face_off, fielding, lee_sin, patch_with

ahri, garen = fielding("ahri"), fielding("garen")


def under(control, **given):
    return face_off(2, lee_sin(**FULL_KIT, **given)).bearing(BLUE, Buff(control, control, 1))


def test_silence_takes_skills_and_flash_and_leaves_the_rest():
    free, silenced = face_off(2, lee_sin(**FULL_KIT)).choices(), under("silence").choices()
    taken = {choice.rpartition("+")[2] for choice in set(free) - set(silenced)}

    assert taken == {"Q1_CAST", "W1_SELF", "E1_CAST", "R_CAST", "FLASH"}


@pytest.mark.parametrize(("control", "stance"), [("stun", "STUNNED"), ("charm", "CHARMED")])
def test_hard_control_leaves_one_stance_with_potions_and_spells_other_than_flash(control, stance):
    start = under(control, items=("health_potion", "tiamat"))

    assert set(start.choices()) == {stance, f"{stance}+IGNITE", f"{stance}+POTION"}
    assert start.play(f"{stance}+IGNITE", "AA_CHAMP").hurt(RED, "ignite") > 0
    with pytest.raises(RuleError, match="not offered"):
        start.play("RETREAT", None)


@pytest.mark.parametrize(
    ("control", "choice"), [("stun", "STUNNED"), ("charm", "CHARMED"), ("silence", "RETREAT")]
)
def test_running_out_of_time_does_not_escape_control(control, choice):
    assert under(control, hp=50).idle().report.blue == choice


def test_control_takes_the_next_turn_and_no_other():
    turn = against_post(2, ahri(E=1, level=18)).play("E_CAST", "AA_CHAMP")

    assert turn.attack(RED).result == "hit"
    assert (turn.stats(RED).control, turn.idle().stats(RED).control) == ("charm", None)


@pytest.mark.parametrize("control", CONTROLS)
def test_control_never_takes_two_turns_in_a_row(control):
    turn = against_post(2, ahri(E=1)).bearing(RED, Buff(control, control, 1)).play("E_CAST", None)

    assert turn.events(Disabled, RED) == [Disabled(RED, "charm", "repeat")]
    assert "RETREAT" in turn.choices(RED)


def test_two_champions_can_charm_each_other():
    turn = face_off(10, ahri(E=1), ahri(E=1)).play("E_CAST", "E_CAST")

    assert turn.choices(BLUE)[0] == turn.choices(RED)[0] == "CHARMED"


@pytest.mark.parametrize(("tenacity", "resisted"), [(0.5, None), (0.51, "tenacity")])
def test_control_that_tenacity_cuts_too_short_fails(tenacity, resisted):
    seconds = {"champions.ahri.skills.E.amounts.charm_seconds": {"base": [2]}, "least_control_seconds": 1}
    start = against_post(8, ahri(E=1), patch=patch_with(seconds))
    turn = start.bearing(RED, Buff("grit", "tenacity", tenacity)).play("E_CAST", "WAIT")

    assert turn.events(Disabled, RED) == [Disabled(RED, "charm", resisted)]
    assert ("CHARMED" in turn.choices(RED)) == (resisted is None)


def test_tenacity_from_a_cast_on_himself_counts_in_the_same_turn():
    turn = against_post(8, ahri(E=1), garen(W=1)).play("E_CAST", "WAIT+W_CAST")

    assert turn.events(Disabled, RED) == [Disabled(RED, "charm", "tenacity")]


def test_tenacity_weakens_slows():
    start = face_off(2)
    tenacious = start.bearing(BLUE, Buff("grit", "tenacity", 0.5), Buff("mud", "slow", 0.6))

    assert tenacious.stats().move == start.bearing(BLUE, Buff("mud", "slow", 0.3)).stats().move
