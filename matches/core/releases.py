from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

BASELINE = 1


class Release(models.Model):
    """A published patch. The newest is live. An `automatic` one is the shipped data, published by nobody."""

    number = models.PositiveIntegerField(primary_key=True)
    patch = models.ForeignKey("matches.Patch", models.PROTECT, related_name="releases")
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(auto_now_add=True)
    automatic = models.BooleanField(default=False)
    restores = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")
    reason = models.TextField(_("Why we changed it"), blank=True)
    feel = models.TextField(_("How it should feel"), blank=True)
    feedback = models.TextField(_("Player feedback that it answers"), blank=True)
    known_issues = models.TextField(_("Known issues"), blank=True)

    class Meta:
        app_label = "balance"
        default_permissions = ()
        ordering = ("-number",)

    def __str__(self) -> str:
        return gettext("Patch %(number)s") % {"number": self.number}

    def save(self, **options: Any) -> None:
        """Only ever inserts, so a published patch cannot be changed."""
        super().save(**options | {"force_insert": True})

    def get_absolute_url(self) -> str:
        return reverse("patch_notes", args=[self.number])

    @property
    def is_baseline(self) -> bool:
        return self.number == BASELINE
