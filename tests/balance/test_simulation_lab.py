from collections import Counter
from random import Random

import msgspec
from msgspec.structs import replace

from engine import shipped_patch
from engine.content import CONTENT
from engine.lab.comparison.figures import figures
from engine.lab.comparison.plan import BUDGETS, RIVALS, Budget, fixtures, formats
from engine.lab.comparison.run import Comparison, Progress
from engine.lab.health import TARGETS
from engine.lab.shares import Share
from engine.model.patch import Patch

LIVE = shipped_patch()
QUICK = LIVE.balance.formats["quick"]


def changed(**fields):
    return Patch(replace(LIVE.balance, **fields), CONTENT)


def with_champions(*names, **fields):
    """Copies of the default champion, and nobody else."""
    default = LIVE.balance.default_champion
    numbers = dict.fromkeys(names, LIVE.balance.champions[default])
    content = replace(CONTENT, champions=dict.fromkeys(names, CONTENT.champions[default]))
    return Patch(replace(LIVE.balance, champions=numbers, default_champion=names[0], **fields), content)


def budget(trials, difficulty="normal", seconds=1000, **checks):
    return Budget(difficulty, trials, 0, checks, seconds)


def compared(live, draft, plan):
    comparison = Comparison(live, draft, plan, seed=1)
    comparison.play(1000)
    return comparison.report()


def by_name(report):
    return {"/".join((each.group, *each.subject)): each for each in report.figures}


def test_equal_patches_show_no_difference_and_the_report_names_what_it_left_out():
    report = compared(with_champions("one"), with_champions("one"), budget(4, normal_beats_easy=1))

    assert {each.verdict for each in report.figures} == {"same"}
    assert report.alike == report.trials == report.planned
    assert {"mixing", "habits", "commonest_intent"} <= set(report.unmeasured)
    assert not {"won_by_cs", "farming", "normal_beats_easy"} & set(report.unmeasured)


def test_a_lower_cs_goal_shortens_matches_beyond_doubt():
    live = with_champions("one")
    draft = with_champions("one", formats={"quick": replace(QUICK, cs_to_win=5)}, default_format="quick")

    turns = by_name(compared(live, draft, budget(18)))["turns"]

    assert turns.verdict == "changed"
    assert turns.draft.high < turns.live.low


def test_luck_seldom_passes_for_a_change_among_many_figures_but_a_real_effect_does():
    random = Random(1)

    def alarms(first_chance):
        def match(first):
            return {f"rival/{n}": (random.random() < (0.5 if n else first), 1) for n in range(30)}

        found = figures([(match(0.5), match(first_chance)) for _ in range(80)])
        return [each.subject for each in found if each.verdict == "changed"]

    # Judged one by one, some figure would look changed in three reports out of four.
    assert sum(bool(alarms(0.5)) for _ in range(40)) <= 4
    assert ("0",) in alarms(0.95)


def test_six_champions_meet_equally_from_both_sides_in_under_twice_the_matches_that_one_gets():
    one, six = with_champions("a"), with_champions(*"abcdef")

    few, many = (fixtures(each, each, BUDGETS["first"], 1) for each in (one, six))

    sides = Counter(each.champions for each in many if each.purpose == RIVALS)
    assert len(sides) == 36
    assert all(count == sides[red, blue] >= 10 for (blue, red), count in sides.items())
    assert len(many) < 2 * len(few)
    assert len({each.champions for each in many[:60]}) == 36
    assert len({each.seed for each in many}) == len(many)


def test_a_champion_that_only_the_draft_has_is_measured_but_not_compared():
    found = by_name(compared(with_champions("old"), with_champions("old", "new"), budget(6)))

    matchup = found["champions/new/old"]
    assert (matchup.live, matchup.matches, matchup.verdict) == (None, 2, "unpaired")
    assert found["champion/new"].draft.value == 1 - found["champion/old"].draft.value
    assert found["turns"].verdict == "same"
    assert {"intent/CS_SAFE", "intent/FLASH", "intent/Q1_BUSH/old", "intent/Q1_BUSH/new"} <= set(found)


def test_without_quick_the_shortest_shared_format_is_played():
    blitz = replace(QUICK, turn_limit=20)
    both = changed(formats={**LIVE.balance.formats, "blitz": blitz})
    only_blitz = changed(formats={"blitz": blitz}, default_format="blitz")

    assert formats(both, both) == ("quick", "quick")
    assert formats(both, only_blitz) == ("blitz", "blitz")
    assert formats(LIVE, only_blitz) == ("quick", "blitz")


def test_hard_rivals_play_a_patch_that_forbids_their_spells():
    draft = changed(
        spell_slots=1,
        default_spells=("flash",),
        formats={"quick": replace(QUICK, turn_limit=3)},
        default_format="quick",
    )
    comparison = Comparison(draft, draft, budget(2, "hard", mixing=1), seed=1)

    for _ in range(3):
        comparison.play(0)

    assert {"health/mixing", "health/commonest_intent"} <= set(by_name(comparison.report()))


def test_a_comparison_goes_on_from_stored_progress_and_stops_when_its_time_is_up():
    plan, patch = budget(2), with_champions("one")
    begun = Comparison(patch, patch, plan, seed=1)
    begun.play(0)
    stored = msgspec.json.decode(msgspec.json.encode(begun.progress), type=Progress)

    resumed, late = (Comparison(patch, patch, plan, 1, each) for each in (stored, Progress(seconds=1000)))
    resumed.play(1000)
    late.play(1000)

    assert resumed.report().figures == compared(patch, patch, plan).figures
    assert (late.share_done, late.report().trials) == (1, 0)


def test_a_target_inside_the_interval_is_neither_met_nor_missed():
    standings = [TARGETS["won_by_kill"].standing(Share.of_matches(wins, 100)) for wins in (1, 11, 30)]

    assert standings == ["missed", "unclear", "met"]
