from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from matches.balance.publishing.models import Release
from matches.balance.simulation.models import Simulation
from matches.balance.tables import TABLES

__all__ = ["TABLES", "Draft", "Edit", "Export", "Release", "Simulation"]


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
    """One saved change to the draft. `changes` is a list of `matches.balance.changes.Change`.

    An import's `stamps` are those of the exports that its files came from.
    """

    class Way(models.TextChoices):
        FORM = "form", _("form")
        IMPORT = "import", _("spreadsheet")
        UPGRADE = "upgrade", _("upgrade")
        RESET = "reset", _("reset to a patch")

    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(auto_now_add=True)
    way = models.CharField(max_length=16, choices=Way)
    changes = models.JSONField()
    stamps = models.JSONField(default=list)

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
