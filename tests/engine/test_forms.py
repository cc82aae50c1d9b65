from itertools import islice
from random import Random

import pytest

import engine
from engine import BLUE, RED, Loadout, RuleError
from engine.bots import bot_named
from engine.bots.duel import play_out
from engine.checks import loading, publishing
from engine.model.buffs import Buff
from engine.rules.reasons import obstacles
from engine.rules.validation import check_state
from tests.engine.battle import against_post, near
from tests.engine.shifter import PATCH, SHIFTER, SHIFTING, shifter_balance

SHIFT = ("WAIT+R_FORM", "WAIT")


def hammer(gap=9):
    return against_post(gap, SHIFTER, patch=PATCH)


def cannon(gap=9):
    return hammer(gap).where(BLUE, form="cannon")


def test_a_form_has_its_own_range_stats_and_skills_from_the_next_turn():
    before = hammer()
    after = before.play(*SHIFT)

    assert after.blue.form == "cannon"
    assert (
        (after.stats().reach, after.stats().armor) == (10, 60) != (before.stats().reach, before.stats().armor)
    )
    assert not {"SHOT_CAST", "AA_CHAMP"} & set(before.choices())
    assert {"SHOT_CAST", "AA_CHAMP", "HARASS_POS+AA_CHAMP"} <= set(cannon().choices())
    assert "E_CAST" in hammer(3).choices()
    assert "E_CAST" not in cannon(3).choices()
    assert after.play(*SHIFT).stats() == before.stats()


def test_a_forms_skill_has_the_rank_of_its_slot_and_is_forecast():
    dealt = cannon().play("SHOT_CAST", "WAIT").attack().damage

    assert dealt == cannon().forecast()["SHOT_CAST"].damage == near(cannon().magic(250))


def test_each_forms_cooldowns_run_on_by_themselves_and_a_shared_skill_keeps_one():
    fired = cannon().where(BLUE, ready_on={"Q": 9}).play("SHOT_CAST", "WAIT")
    away = fired.play(*SHIFT)
    back = away.play(*SHIFT)

    assert [each.blue.cooldowns.get("E") for each in (fired, away, back)] == [3, None, 1]
    assert [each.blue.cooldowns["Q"] for each in (fired, away, back)] == [7, 6, 5]
    assert [each.kind for each in obstacles(back.state, BLUE)["SHOT_CAST"]] == ["cooldown"]
    assert "SHOT_CAST" in back.idle().choices()


def test_a_form_is_saved_and_an_unknown_one_refused():
    state = hammer().play(*SHIFT).state

    assert engine.load_state(engine.dump_state(state), PATCH) == state
    assert b'form":' not in engine.dump_state(hammer().state)
    with pytest.raises(RuleError, match=r"state\.blue\.champion\.form: unknown 'sword'"):
        check_state(engine.load_state(engine.dump_state(state).replace(b"cannon", b"sword"), PATCH))


@pytest.mark.parametrize(
    ("place", "value", "code"),
    [
        ("cannon", ..., "needed"),
        ("cannon.skills.E", ..., "needed"),
        ("cannon.skills.W", {}, "no_behaviour"),
        ("cannon.skills.E.cooldown", [1, 2], "ranks_differ"),
        ("cannon.skills.E.range", 0, "no_reach"),
        ("cannon.skills.E.cost", [5], "cost_without_resource"),
        ("cannon.stats.max_mana", {"base": 5}, "other_resource"),
    ],
)
def test_a_forms_numbers_are_checked_like_a_champions(place, value, code):
    place = f"champions.garen.forms.{place}"
    balance = shifter_balance({place: value})
    findings = [*loading.check(balance, SHIFTING), *publishing.check(balance, SHIFTING)]

    assert [(".".join(each.place), each.code) for each in findings] == [(place, code)]


@pytest.mark.parametrize("bot", ["random", "easy", "normal"])
def test_a_bot_changes_form_and_uses_what_it_gains(bot):
    chosen = []
    for seed in range(3):
        state = engine.new_match("quick", SHIFTER, Loadout(level=4), patch=PATCH)
        for turn in islice(play_out(state, bot_named(bot), bot_named("normal"), Random(seed)), 40):
            chosen.append(turn.report.blue)
            if "SHOT_CAST" in turn.report.blue:
                return
    pytest.fail(f"never fired the cannon: {set(chosen)}")


def test_the_hard_bot_sees_a_kill_that_only_this_form_has():
    low = cannon(18).where(RED, hp=100_000, buffs=(Buff("stun", "stun", 1.0),))

    assert "SHOT_CAST" in bot_named("hard").decide(low.view(BLUE), BLUE, Random(0)).choice
