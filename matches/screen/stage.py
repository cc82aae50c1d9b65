"""What a stage adds to the match screen: its objectives, the coach's hint, and its own end panel."""

from dataclasses import dataclass
from typing import NamedTuple

from django.conf import settings
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext

from engine import BLUE
from engine.challenges.conditions import KINDS
from engine.challenges.course import Words
from matches.challenges.daily.results import result_of
from matches.challenges.models import TUTORIAL, Attempt, Challenge
from matches.challenges.progress import is_locked, next_after
from matches.challenges.words import condition_text, handicap_text
from matches.screen.fragments import render, render_template
from matches.screen.pieces import Parts
from matches.state.card import Card
from matches.state.play import Ending
from matches.state.trial import Mark, Trial


@dataclass(frozen=True)
class Sequel:
    """Where a stage leads. It takes queries, so it is looked up before a screen is drawn.

    `challenge` is None for a puzzle, and for a stage that has since been hidden or deleted.
    """

    challenge: Challenge | None = None
    following: Challenge | None = None
    ends_tutorial: bool = False
    daily: object = None

    @classmethod
    def of(cls, match_id: int) -> "Sequel":
        attempt = Attempt.objects.select_related("challenge", "puzzle").get(match=match_id)
        if attempt.player_id is None:
            return cls()
        if attempt.puzzle:
            return cls(daily=result_of(attempt)["daily"])
        challenge = attempt.challenge
        if challenge is None or not challenge.is_open:
            return cls()
        if not attempt.cleared:
            return cls(challenge)
        following = next_after(challenge)
        if challenge.chapter == TUTORIAL and not (following and following.chapter == TUTORIAL):
            return cls(challenge, ends_tutorial=True)
        return cls(challenge, None if following and is_locked(following, attempt.player_id) else following)


class _Objective(NamedTuple):
    text: str
    standing: str
    tally: str


def words_of(trial: Trial) -> Words:
    if trial.texts:
        return trial.texts.get(get_language()) or trial.texts[settings.LANGUAGE_CODE]
    return Words(
        title=gettext("Daily puzzle"),
        brief=gettext(
            "There is a forced win within two turns. He will answer your choice as well as he can."
        ),
        lesson=gettext("You found the win that no reply could stop."),
        retry=gettext("He had a way out. Look for a choice that leaves him none."),
    )


def turns_played(trial: Trial | None, turn: int) -> int:
    """A stage counts from its own start, whatever turn its position comes from."""
    return trial.progress.turns if trial else turn


def parts(card: Card, trial: Trial, *, is_over: bool) -> Parts:
    facts, turns = _facts(card, trial, is_over=is_over), trial.progress.turns
    hints = words_of(trial).hints
    hint = hints[min(turns, len(hints) - 1)] if hints and not is_over else ""
    return {
        "objectives": render("parts/stage.html#strip", turns_left=trial.terms.turn_limit - turns, **facts),
        "terms": render("parts/stage.html#terms", **facts),
        "hint": render("parts/stage.html#hint", hint=hint, lost=trial.is_lost and not is_over),
    }


def panel(card: Card, trial: Trial, ending: Ending, sequel: Sequel, *, is_playing: bool) -> SafeString:
    daily = is_playing and sequel.daily
    return render(
        "parts/stage.html#end",
        cleared=trial.is_cleared,
        reason=ending.reason,
        won=ending.winner == BLUE,
        playing=is_playing,
        sequel=sequel,
        may_improve=len(trial.earned) < len(trial.terms.stars),
        daily_result=daily and render_template("challenges/daily_result.html", daily=daily),
        **_facts(card, trial, is_over=True),
    )


def _facts(card: Card, trial: Trial, *, is_over: bool) -> dict[str, object]:
    patch, champion, handicap = card.patch, card.seats[BLUE].champion, trial.terms.handicap
    earned = [trial.terms.goal, *trial.earned] if trial.is_cleared else []
    objectives = []
    for mark in trial.marks:
        final = "met" if mark.condition in earned else "broken"
        text = condition_text(mark.condition, patch, champion)
        objectives.append(_Objective(text, final if is_over else mark.standing, _tally(mark)))
    return {
        "words": words_of(trial),
        "goal": objectives[0],
        "stars": objectives[1:],
        "handicap": handicap and handicap_text(handicap, patch, champion),
        "turn_limit": trial.terms.turn_limit,
        "is_puzzle": trial.puzzle is not None,
        "over": is_over,
    }


def _tally(mark: Mark) -> str:
    wanted = mark.condition.amount
    is_counted = KINDS[mark.condition.kind].is_feat and wanted > 1
    return f"{min(int(mark.count), wanted)}/{wanted}" if is_counted else ""
