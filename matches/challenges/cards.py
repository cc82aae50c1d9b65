"""Stages and chapters as their pages show them."""

from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from engine import Patch
from engine.model.state import State
from matches.balance.patches import pinned
from matches.challenges.progress import Chapter, Step
from matches.challenges.words import condition_text, handicap_text
from matches.models import Seat
from matches.story.menu import champion_name


@dataclass(frozen=True)
class Fighter:
    id: str
    level: int

    @property
    def name(self) -> str:
        return champion_name(get_language(), self.id)


@dataclass(frozen=True)
class StageCard:
    chapter: Chapter
    step: Step

    @property
    def barring(self) -> list[Step]:
        return self.chapter.barring(self.step)

    @property
    def me(self) -> Fighter:
        champion = self._position.blue.champion
        return Fighter(champion.id, champion.level)

    @property
    def foe(self) -> Fighter:
        champion = self._position.red.champion
        return Fighter(champion.id, champion.level)

    @property
    def rival(self) -> Seat:
        return Seat(bot=self.step.stage.opponent.bot)

    @property
    def goal(self) -> str:
        return condition_text(self.step.stage.terms.goal, self._patch, self.me.id)

    @property
    def stars(self) -> list[tuple[str, bool]]:
        """Each one's text, and whether he has earned it."""
        texts = (condition_text(star, self._patch, self.me.id) for star in self.step.stage.terms.stars)
        return list(zip(texts, self.step.stars, strict=True))

    @property
    def handicap(self) -> str:
        handicap = self.step.stage.terms.handicap
        return handicap_text(handicap, self._patch, self.me.id) if handicap else ""

    @property
    def _patch(self) -> Patch:
        return pinned(self.step.challenge.patch_id)

    @cached_property
    def _position(self) -> State:
        return self.step.stage.position(self._patch)


@dataclass(frozen=True)
class ChapterCard:
    progress: Chapter

    @property
    def label(self) -> str:
        if self.progress.is_tutorial:
            return _("Tutorial")
        return _("Chapter %(number)s") % {"number": self.progress.number}

    @property
    def name(self) -> str:
        """Chapters that an admin adds go by their number alone."""
        names = {1: _("Lane basics"), 2: _("Reading and trading"), 3: _("Closing it out")}
        return names.get(self.progress.number, "")

    @property
    def earned(self) -> int:
        return sum(self.progress.stars)

    @property
    def cards(self) -> list[StageCard]:
        return [StageCard(self.progress, step) for step in self.progress.steps]
