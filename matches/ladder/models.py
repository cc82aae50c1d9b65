from django.conf import settings
from django.db import models

START = 1500.0
START_DEVIATION = 350.0
PROVISIONAL_MATCHES = 5


class Rating(models.Model):
    """A player's skill in one format, as openskill's mean and deviation. The mean is what is shown."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="ratings", db_index=False
    )
    format = models.CharField(max_length=32)
    mean = models.FloatField(default=START)
    deviation = models.FloatField(default=START_DEVIATION)
    matches = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "format"], name="one_rating_a_format")]
        indexes = [models.Index(fields=["format", "-mean", "matches", "player"], name="ladder_order")]

    def __str__(self) -> str:
        return f"{round(self.mean)}{'?' if self.provisional else ''}"

    @property
    def provisional(self) -> bool:
        return self.matches < PROVISIONAL_MATCHES
