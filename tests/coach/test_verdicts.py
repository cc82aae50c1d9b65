"""What holds of every review."""

from itertools import cycle, pairwise

import pytest
from msgspec.structs import replace

import engine
from engine import OPPONENT, SIDES
from engine.coach import ERRORS, Progress, concluded, key_moments, other_turn, retries, retry
from engine.coach.analysis import review_back
from matches.coach.runner import packed, read
from tests.coach.reviewed import SEEDS, reviewed

every_match = pytest.mark.parametrize("seed", SEEDS)


@every_match
def test_the_turns_join_into_one_graph_that_ends_in_the_result(seed):
    turns, _, reviews = reviewed(seed)

    assert all(earlier.after == later.before for earlier, later in pairwise(reviews))
    assert all(0 < each.before < 100 for each in reviews)
    if outcome := turns[-1].after.outcome:
        assert reviews[-1].after == {"blue": 100, "draw": 50, "red": 0}[outcome.winner]


@every_match
def test_a_verdict_agrees_with_the_graph(seed):
    for _, _, turn, side in reviewed(seed).sides():
        (before, after), review = turn.chances(side), turn.side(side)
        if review.verdict in ERRORS:
            assert review.choice_cost + review.guess_cost == before - after > 0
            assert min(review.choice_cost, review.guess_cost) >= 0
            assert review.choice_cost > 0 or review.verdict == "outread"
            assert review.guess_cost >= review.choice_cost or review.verdict != "outread"
        elif review.verdict == "good_read":
            assert after > before
        elif review.verdict == "decided":
            assert abs(after - before) <= 4
            assert not 4 < before < 96
        else:
            assert before - after < 8


@every_match
def test_the_better_choice_was_offered_and_is_better_by_the_figures_shown(seed):
    for played, step, turn, side in reviewed(seed).sides():
        if (review := turn.side(side)).verdict in ERRORS:
            other = other_turn(step, played.before.patch, side, review.better)

            assert review.better_after > turn.chances(side)[1]
            assert (other.report.choice(side), other.report.choice(OPPONENT[side])) == (
                review.better,
                review.reply,
            )
            assert other.after != played.after
            assert not review.table or review.table.own[:2] == [review.choice, review.better]
            if outcome := other.after.outcome:
                assert review.better_after == {side: 100, "draw": 50}[outcome.winner]


@every_match
def test_a_loss_by_play_names_where_it_was_lost_with_the_largest_fall_first(seed):
    turns, _, reviews = reviewed(seed)
    for side in SIDES:
        moments = [each.side(side) for each in key_moments(reviews, side)]
        errors = [each for each in moments if each.verdict in ERRORS]

        assert moments[: len(errors)] == sorted(errors, key=lambda each: -each.fall)
        assert all(each in [turn.side(side) for turn in retries(reviews, side)] for each in errors)
        assert [each.verdict for each in moments[len(errors) :]] in ([], ["good_read"])
        assert errors or not (turns[-1].after.outcome and turns[-1].after.outcome.winner == OPPONENT[side])


@every_match
def test_every_offered_choice_can_be_tried_again_and_the_better_one_passes(seed):
    for played, step, turn, side in reviewed(seed).sides():
        if turn not in retries(reviewed(seed).reviews, side):
            continue
        review, offered = turn.side(side), engine.choices(played.before, side)
        tried = {choice: retry(step, played.before.patch, side, review, choice) for choice in offered}

        assert tried[review.better].sound
        assert review.choice not in tried or not tried[review.choice].sound
        for each in tried.values():
            assert each.reply in engine.choices(played.before, OPPONENT[side])
            assert each.sound or (each.cost > 0 and each.reason)
            assert (
                not each.sound
                or each.turn.after.team(side).champion.hp
                or each.turn.after.outcome.winner != OPPONENT[side]
            )
        with pytest.raises(engine.RuleError, match="cannot try"):
            retry(step, played.before.patch, side, review, "NOTHING")


def test_the_matches_hold_every_verdict_and_a_secret():
    found = [each for seed in SEEDS for each in reviewed(seed).sides()]

    assert {turn.side(side).verdict for _, _, turn, side in found} >= {
        *ERRORS,
        "good_read",
        "lucky",
        "decided",
    }
    assert any(played.before.team(side).champion.hidden for played, _, _, side in found)
    assert {reviewed(seed).turns[-1].after.outcome.reason for seed in SEEDS[:-1]} >= {"kill", "cs"}


def test_a_review_in_pieces_is_the_same():
    steps, patch = reviewed(0).steps[-4:], engine.shipped_patch()
    start = Progress(4, work=1500)

    late, progress = review_back(steps[2:], patch, start)

    assert review_back(steps[:2], patch, progress)[0] + late == review_back(steps, patch, start)[0]


def test_a_stored_review_of_200_eventful_turns_reads_back_and_is_under_15_kb():
    varied = cycle(each for seed in SEEDS for each in reviewed(seed).reviews)
    reviews = concluded([replace(each, turn=turn) for turn, each in zip(range(1, 201), varied, strict=False)])

    assert read(packed(reviews)) == reviews
    assert len(packed(reviews)) < 15_000
