import msgspec
from django.conf import settings
from django.db import models
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from engine import Patch
from engine.challenges import Line, Stage, Words

TUTORIAL = 0


class Challenge(models.Model):
    """A stage of the tutorial or of a chapter. It is played under `patch`, the newest that `lines` hold for.

    `definition` is an `engine.challenges.stage.Stage`, and `texts` has its `Words` by language.
    `shipped` is the digest of the shipped entry that it was last made from.
    """

    key = models.SlugField(_("key"), unique=True)
    chapter = models.PositiveSmallIntegerField(_("chapter"))
    place = models.PositiveSmallIntegerField(_("place"))
    is_open = models.BooleanField(_("shown to players"), default=True)
    definition = models.JSONField()
    texts = models.JSONField()
    lines = models.JSONField()
    patch = models.ForeignKey("matches.Patch", models.PROTECT, related_name="+")
    shipped = models.CharField(max_length=16, blank=True)

    class Meta:
        ordering = ("chapter", "place", "pk")
        verbose_name = _("Challenge")
        verbose_name_plural = _("Challenges")

    def __str__(self) -> str:
        return self.words.title

    @property
    def stage(self) -> Stage:
        return msgspec.convert(self.definition, Stage)

    @property
    def words(self) -> Words:
        return self.words_in(get_language())

    @property
    def proven_lines(self) -> tuple[Line, ...]:
        return msgspec.convert(self.lines, tuple[Line, ...])

    def champion_under(self, patch: Patch) -> str:
        """Return the player's champion, even if the patch does not allow the position."""
        scenario = self.stage.scenario
        if scenario.state:
            return scenario.state.under(patch).blue.champion.id
        return (scenario.blue and scenario.blue.champion) or patch.balance.default_champion

    def words_in(self, language: str) -> Words:
        return msgspec.convert(self.texts.get(language) or self.texts[settings.LANGUAGE_CODE], Words)


class Puzzle(models.Model):
    """The puzzle of one day in Korea. `definition` is an `engine.challenges.puzzles.Puzzle`.

    `made_for` is the patch that was live then. It differs from `patch` if it allowed no puzzle.
    """

    day = models.DateField(unique=True)
    definition = models.JSONField()
    patch = models.ForeignKey("matches.Patch", models.PROTECT, related_name="+")
    made_for = models.CharField(max_length=16, blank=True)

    def __str__(self) -> str:
        return self.day.isoformat()


class PuzzleOrder(models.Model):
    """A day whose puzzle is waiting to be made."""

    day = models.DateField(primary_key=True)
    claimed_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.day.isoformat()


class Search(models.Model):
    """The solver's search for a stage's lines under a patch, starting from the `lines` that are known.

    `stage` is the digest of `definition`. `findings` are `jobs.Findings`, or None while the search waits.
    """

    stage = models.CharField(max_length=16)
    patch = models.ForeignKey("matches.Patch", models.CASCADE, related_name="+")
    tests_stars = models.BooleanField()
    definition = models.JSONField()
    lines = models.JSONField()
    findings = models.JSONField(null=True)
    requested_at = models.DateTimeField(auto_now_add=True)
    claimed_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()
        constraints = (models.UniqueConstraint(fields=["stage", "patch", "tests_stars"], name="one_search"),)

    def __str__(self) -> str:
        return f"search {self.pk}"


class Attempt(models.Model):
    """One try at a challenge or a puzzle. A player's progress is read from these.

    `cleared` is None while the match runs. `stars` are the earned ones' conditions, so that they still mean
    the same after a stage is edited. The row outlives its player, because it marks the match as a stage.
    """

    match = models.OneToOneField("matches.Match", models.CASCADE, primary_key=True, related_name="attempt")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="attempts")
    challenge = models.ForeignKey(Challenge, models.SET_NULL, null=True, related_name="attempts")
    puzzle = models.ForeignKey(Puzzle, models.PROTECT, null=True, related_name="attempts")
    cleared = models.BooleanField(null=True)
    stars = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"attempt in match {self.match_id}"
