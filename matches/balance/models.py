from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

# Django finds the draft's tables and the releases through these imports.
from matches.balance import tables  # noqa: F401
from matches.core import releases  # noqa: F401


class Draft(models.Model):
    """The one row that whoever changes or publishes the draft locks.

    `shipped` is the shipped data as last seen, from which an upgrade's changes are measured. `undecided` has
    the ids of upgrades' conflicts, by the digest of the shipped data before that upgrade.
    """

    shipped = models.ForeignKey("matches.Patch", models.PROTECT, null=True, related_name="+")
    undecided = models.JSONField(default=dict)

    class Meta:
        default_permissions = ()
        permissions = (("design", "Can check, simulate, import and publish balance data"),)

    def __str__(self) -> str:
        return "draft"


class Edit(models.Model):
    """One saved change to the draft. `changes` is a list of `matches.balance.changes.Change`."""

    class Way(models.TextChoices):
        FORM = "form", _("form")
        IMPORT = "import", _("spreadsheet")
        UPGRADE = "upgrade", _("upgrade")
        SEARCH = "search", _("search for modifiers")
        RESET = "reset", _("reset to a patch")

    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(auto_now_add=True)
    way = models.CharField(max_length=16, choices=Way)
    changes = models.JSONField()

    class Meta:
        default_permissions = ()
        ordering = ("-pk",)

    def __str__(self) -> str:
        return f"{self.way} {self.at}"


class Export(models.Model):
    """The draft as it was exported, from which an import tells what the file changed."""

    fingerprint = models.CharField(primary_key=True, max_length=16)
    rows = models.JSONField()  # `matches.balance.keyed.Packed`

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.fingerprint


class Import(models.Model):
    """What an exported table held when a designer last imported it: the base of their next import."""

    export_id = models.CharField(max_length=40, db_index=True)
    table = models.CharField(max_length=40)
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    rows = models.JSONField()  # `matches.balance.keyed.Packed`

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.table} {self.export_id}"


class Simulation(models.Model):
    """`report` is JSON of `engine.lab.comparison.report.Report`. Only the worker reads `progress`.

    A search finds `modifiers` by champion, and then reports on the draft without them and with them.
    """

    class Depth(models.TextChoices):
        FIRST = "first", _("First answer")
        LONG = "long", _("Long run")
        MODIFIERS = "modifiers", _("Search for modifiers")

    class Status(models.TextChoices):
        RUNNING = "running", pgettext_lazy("simulation", "Running")
        DONE = "done", pgettext_lazy("simulation", "Done")
        CANCELLED = "cancelled", pgettext_lazy("simulation", "Cancelled")
        FAILED = "failed", pgettext_lazy("simulation", "Failed")

    live = models.ForeignKey("matches.Patch", models.PROTECT, related_name="+")
    draft = models.ForeignKey("matches.Patch", models.PROTECT, related_name="+")
    depth = models.CharField(max_length=10, choices=Depth)
    format = models.CharField(max_length=40, blank=True)  # Empty is the shortest.
    modifiers = models.JSONField(default=dict)
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    started_at = models.DateTimeField(auto_now_add=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.RUNNING)
    percent = models.PositiveSmallIntegerField(default=0)
    claimed_at = models.DateTimeField(null=True)
    progress = models.BinaryField(null=True)
    report = models.TextField(blank=True)
    error = models.TextField(blank=True)

    class Meta:
        default_permissions = ()
        ordering = ("-pk",)
        constraints = (
            models.UniqueConstraint(
                fields=["status"], condition=models.Q(status="running"), name="one_simulation_at_a_time"
            ),
        )

    def __str__(self) -> str:
        return f"simulation {self.pk}"

    @property
    def is_running(self) -> bool:
        return self.status == self.Status.RUNNING

    @property
    def is_search(self) -> bool:
        return self.depth == self.Depth.MODIFIERS
