from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy


class Simulation(models.Model):
    """`report` is JSON of `engine.lab.comparison.report.Report`. Only the worker reads `progress`."""

    class Depth(models.TextChoices):
        FIRST = "first", _("First answer")
        LONG = "long", _("Long run")

    class Status(models.TextChoices):
        RUNNING = "running", pgettext_lazy("simulation", "Running")
        DONE = "done", pgettext_lazy("simulation", "Done")
        CANCELLED = "cancelled", pgettext_lazy("simulation", "Cancelled")
        FAILED = "failed", pgettext_lazy("simulation", "Failed")

    live = models.ForeignKey("matches.Patch", models.PROTECT, related_name="+")
    draft = models.ForeignKey("matches.Patch", models.PROTECT, related_name="+")
    depth = models.CharField(max_length=10, choices=Depth)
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
