"""A player's progress through the stages, read from their attempts."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

import msgspec

from engine.challenges import Condition, Stage
from matches.challenges.models import TUTORIAL, Attempt, Challenge


@dataclass(frozen=True)
class Step:
    """A challenge and one player's record at it. `earned` has the stars of all attempts together."""

    challenge: Challenge
    number: int
    is_cleared: bool
    earned: frozenset[Condition]

    @cached_property
    def stage(self) -> Stage:
        return self.challenge.stage

    @property
    def is_boss(self) -> bool:
        return self.stage.terms.handicap is not None

    @property
    def stars(self) -> list[bool]:
        """A star that was made easier stays with those who earned it."""
        return [any(each.implies(star) for each in self.earned) for star in self.stage.terms.stars]


@dataclass(frozen=True)
class Totals:
    cleared: int
    stages: int
    earned: int
    stars: int

    @classmethod
    def of(cls, steps: list[Step]) -> "Totals":
        stars = [star for step in steps for star in step.stars]
        return cls(sum(step.is_cleared for step in steps), len(steps), sum(stars), len(stars))


@dataclass(frozen=True)
class Chapter:
    number: int
    steps: list[Step]

    @property
    def is_tutorial(self) -> bool:
        return self.number == TUTORIAL

    @property
    def totals(self) -> Totals:
        return Totals.of(self.steps)

    @property
    def upcoming(self) -> Step | None:
        return next(
            (step for step in self.steps if not step.is_cleared and not self.prerequisites(step)), None
        )

    def prerequisites(self, step: Step) -> list[Step]:
        """Return the steps to clear before this one. Only an unbeaten boss has any."""
        if step.is_cleared or not step.is_boss:
            return []
        return [other for other in self.steps if not other.is_cleared and not other.is_boss]


@dataclass(frozen=True)
class Course:
    """`chapters` are those that have a stage to show. The totals leave the tutorial out."""

    tutorial: Chapter | None
    chapters: list[Chapter]

    @property
    def steps(self) -> list[Step]:
        return [step for chapter in self.chapters for step in chapter.steps]

    @property
    def totals(self) -> Totals:
        return Totals.of(self.steps)

    @property
    def upcoming(self) -> Step | None:
        return next(filter(None, (chapter.upcoming for chapter in self.chapters)), None)

    def find(self, key: str) -> tuple[Chapter, Step] | None:
        for chapter in filter(None, (self.tutorial, *self.chapters)):
            for step in chapter.steps:
                if step.challenge.key == key:
                    return chapter, step
        return None


def course_of(player_id: int | None) -> Course:
    earned: dict[int, set[Condition]] = defaultdict(set)
    if player_id:
        clears = Attempt.objects.filter(player=player_id, cleared=True, challenge__isnull=False)
        for challenge_id, stars in clears.values_list("challenge", "stars"):
            earned[challenge_id] |= msgspec.convert(stars, set[Condition])
    shown = Challenge.objects.filter(is_open=True).defer("lines")
    chapters = {}
    for number, challenges in groupby(shown, lambda challenge: challenge.chapter):
        steps = [
            Step(challenge, at, challenge.pk in earned, frozenset(earned.get(challenge.pk, ())))
            for at, challenge in enumerate(challenges, 1)
        ]
        chapters[number] = Chapter(number, steps)
    return Course(chapters.pop(TUTORIAL, None), list(chapters.values()))


def is_locked(challenge: Challenge, player_id: int | None) -> bool:
    """Return whether the challenge is hidden, or is a boss that the player has not unlocked."""
    found = course_of(player_id).find(challenge.key)
    return found is None or bool(found[0].prerequisites(found[1]))


def unlocked(player_id: int | None) -> list[Challenge]:
    course = course_of(player_id)
    chapters = filter(None, (course.tutorial, *course.chapters))
    return [step.challenge for each in chapters for step in each.steps if not each.prerequisites(step)]


def next_after(challenge: Challenge) -> Challenge | None:
    """The next shown stage of the course. It may be a boss that is still locked."""
    here = (challenge.chapter, challenge.place, challenge.pk)
    shown = Challenge.objects.filter(is_open=True, chapter__gte=challenge.chapter)
    return next((each for each in shown if (each.chapter, each.place, each.pk) > here), None)
