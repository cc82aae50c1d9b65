import re
from typing import get_args

import pytest

import engine
from engine import SIDES
from engine.coach import ERRORS, Fault, Merit, RemedyKind, key_moments, retries, retry
from matches.coach.words import Coach
from matches.story import LANGUAGES, Narrator
from matches.story.book import book
from tests.coach.reviewed import SEEDS, review_of, reviewed

in_each_language = pytest.mark.parametrize("language", LANGUAGES)


def coach_for(language, state, side):
    return Coach(language, state.patch, *(team.champion.id for team in state.teams(side)))


@in_each_language
def test_every_kind_has_words(language):
    keys = book(language).entries

    for kind in get_args(Fault):
        assert {f"coach.faults.{kind}.name", f"coach.faults.{kind}.lesson"} <= keys.keys()
    assert all(f"coach.merits.{kind}.lesson" in keys for kind in get_args(Merit))
    assert all(any(key.startswith(f"coach.remedies.{kind}") for key in keys) for kind in get_args(RemedyKind))


@in_each_language
@pytest.mark.parametrize("seed", SEEDS)
def test_every_turn_and_every_try_is_told_in_whole_sentences(language, seed):
    reviews, told = reviewed(seed).reviews, []
    for played, step, turn, side in reviewed(seed).sides():
        coach, review = coach_for(language, played.before, side), turn.side(side)
        said = coach.verdict(turn, side)
        told += filter(None, said)
        if review.verdict in ERRORS:
            assert all(said)
            assert str(review.reason.tower or "") in said.happened
        if turn in retries(reviews, side):
            tries = (retry(step, played.before.patch, side, review, each.choice) for each in review.options)
            told += [
                coach.task(review),
                *(part for each in tries for part in coach.retry(review, each) if part),
            ]

    for sentence in told:
        assert sentence.endswith((".", "?")), sentence
        assert not re.search(r"[{}_]|  | [.,]|-\d|^[a-z ]", sentence), sentence


@pytest.mark.parametrize("seed", SEEDS)
def test_no_two_key_moments_teach_the_same(seed):
    turns, _, reviews = reviewed(seed)
    for side in SIDES:
        said = [
            coach_for("ko", turns[0].before, side).verdict(each, side) for each in key_moments(reviews, side)
        ]
        kinds = [each.side(side).reason.kind for each in key_moments(reviews, side)]

        assert len({each.lesson for each in said}) == len(set(kinds)) == len(said)


def test_the_coach_names_each_choice_as_the_reveal_did():
    named = set()
    for seed in SEEDS:
        narrator = Narrator("ko", None, {"blue": "a", "red": "b"})
        for played, turn in zip(reviewed(seed).turns, reviewed(seed).reviews, strict=True):
            chose = narrator.tell(played.report, engine.frame(played.after)).chose
            coach, review = coach_for("ko", played.before, "blue"), turn.blue
            names = coach.choice_name(review, review.choice), coach.reply_name(review, review.reply)
            named |= set(names)

            assert names == (chose["blue"], chose["red"])
    assert "부쉬 대기" in named


def test_a_sound_try_that_deals_nothing_is_not_told_to_hit_back():
    book_ko, peaceful = book("ko").entries, 0
    fighting = {
        each.fill({})
        for kind in ("no_answer", "opening", "weak_attack", "cooldown")
        for each in book_ko[f"coach.faults.{kind}.lesson"]
    }
    for seed in SEEDS:
        for played, step, turn, side in reviewed(seed).sides():
            if turn not in retries(reviewed(seed).reviews, side):
                continue
            coach, review = coach_for("ko", played.before, side), turn.side(side)
            for option in (each for each in review.options if each.sound):
                tried = retry(step, played.before.patch, side, review, option.choice)
                if not engine.result(tried.turn, side).dealt:
                    peaceful += coach.verdict(turn, side).lesson in fighting
                    assert coach.retry(review, tried).lesson not in fighting
    assert peaceful


def test_a_surrender_in_an_open_match_is_not_told_as_a_loss_by_play():
    turns, steps, _ = reviewed(SEEDS[-1])
    reviews = review_of(steps[:1], engine.shipped_patch(), work=0)
    coach = coach_for("en", turns[0].before, "blue")

    assert coach.summary(reviews, "blue", "loss", "surrender") == (
        f"Surrendered with a chance of {reviews[-1].after}%. The match was still there to be played."
    )
    assert "ran out of time" in coach.summary(reviews, "blue", "win", "timeout")


def test_a_slow_loss_on_cs_counts_the_last_hits_passed_up():
    turns, _, reviews = reviewed(5)
    due = [each for each in turns if "CS_SAFE" in engine.choices(each.before, "blue")]
    skipped = sum(each.after.blue.cs == each.before.blue.cs for each in due)

    assert coach_for("en", turns[0].before, "blue").summary(reviews, "blue", "loss", "cs") == (
        f"Zed reached the CS goal first, on turn {len(turns)}. "
        f"A last hit was on offer and passed up on {skipped} turns."
    )
