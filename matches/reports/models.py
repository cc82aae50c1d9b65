from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import FOR_GOOD

NOTE_LENGTH = 300
_NAME_LENGTH = 40
_PLAYER = settings.AUTH_USER_MODEL


class Reason(models.TextChoices):
    ABUSE = "abuse", _("Insults or harassment")
    HATE = "hate", _("Hateful or sexual content")
    IMPERSONATION = "impersonation", _("Posing as somebody else")
    SPAM = "spam", _("Spam or advertising")
    STALLING = "stalling", _("Stalling or leaving on purpose")
    CHEATING = "cheating", _("Cheating or fixing results")
    OTHER = "other", _("Something else")


class Report(models.Model):
    """One thing that was reported, by any number of players.

    `subject` is the name, or the code of the message, the match or the party, whose title adds a checksum.
    `evidence` is an `evidence.Evidence`.
    Names are copied here and in the other tables, so that a rename or a deletion changes no record.
    """

    class Kind(models.TextChoices):
        NAME = "name", _("A name")
        MESSAGE = "message", _("A message")
        MATCH = "match", _("A match")
        TITLE = "title", _("Party's title")

    class Status(models.TextChoices):
        OPEN = "open", _("To be decided")
        DISMISSED = "dismissed", _("Dismissed")
        UPHELD = "upheld", _("Acted on")

    kind = models.CharField(_("about"), max_length=8, choices=Kind)
    subject = models.CharField(max_length=_NAME_LENGTH)
    player = models.ForeignKey(_PLAYER, models.SET_NULL, null=True, related_name="+")
    player_name = models.CharField(_("player"), max_length=_NAME_LENGTH)
    evidence = models.JSONField()
    status = models.CharField(_("status"), max_length=9, choices=Status, default=Status.OPEN)
    created_at = models.DateTimeField(_("first reported"), default=timezone.now)
    closed_at = models.DateTimeField(null=True, db_index=True)
    closed_by_name = models.CharField(max_length=_NAME_LENGTH, blank=True)

    class Meta:
        verbose_name = _("report")
        verbose_name_plural = _("reports")
        default_permissions = ("view", "change")
        constraints = [
            models.UniqueConstraint(
                fields=["player", "kind", "subject"], condition=models.Q(status="open"), name="reports_merge"
            )
        ]
        indexes = [models.Index(fields=["status", "id"], name="reports_in_order")]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} · {self.player_name}"


class Complaint(models.Model):
    """One player's part in a report."""

    report = models.ForeignKey(Report, models.CASCADE, related_name="complaints", db_index=False)
    reporter = models.ForeignKey(_PLAYER, models.SET_NULL, null=True, related_name="+")
    reporter_name = models.CharField(max_length=_NAME_LENGTH)
    reason = models.CharField(max_length=16, choices=Reason)
    note = models.CharField(max_length=NOTE_LENGTH, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["report", "reporter"], name="one_complaint_a_player")]

    def __str__(self) -> str:
        return f"{self.reporter_name} in report {self.report_id}"


class Sanction(models.Model):
    """The log of what moderators did. Only `sanctions.py` writes it, and keeps the player's row in step.

    `ended_at` is set when it lapses, is undone, or a forced rename is carried out. The player reads `note`.
    """

    class Kind(models.TextChoices):
        MUTE = "mute", _("Mute")
        RENAME = "rename", _("Forced rename")
        BAN = "ban", _("Ban")

    kind = models.CharField(_("sanction"), max_length=6, choices=Kind)
    player = models.ForeignKey(_PLAYER, models.SET_NULL, null=True, related_name="+")
    player_name = models.CharField(_("player"), max_length=_NAME_LENGTH)
    reason = models.CharField(_("reason"), max_length=16, choices=Reason, blank=True)
    note = models.CharField(_("note to the player"), max_length=NOTE_LENGTH, blank=True)
    report = models.ForeignKey(
        Report, models.SET_NULL, null=True, related_name="sanctions", verbose_name=_("report")
    )
    by_name = models.CharField(_("moderator"), max_length=_NAME_LENGTH, blank=True)
    created_at = models.DateTimeField(_("imposed"), default=timezone.now)
    until = models.DateTimeField(default=FOR_GOOD)
    ended_at = models.DateTimeField(null=True)
    undone_by_name = models.CharField(max_length=_NAME_LENGTH, blank=True)

    class Meta:
        verbose_name = _("sanction")
        verbose_name_plural = _("sanctions")
        default_permissions = ("view",)
        indexes = [
            models.Index(fields=["until"], condition=models.Q(ended_at=None), name="running_sanctions")
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} · {self.player_name}"

    @property
    def is_for_good(self) -> bool:
        return self.until >= FOR_GOOD
