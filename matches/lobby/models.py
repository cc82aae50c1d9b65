from django.conf import settings
from django.db import models
from django.utils import timezone


class Ticket(models.Model):
    """A place in the queue for quick pairing. It counts only while `seen_at` is fresh."""

    player = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="ticket"
    )
    format = models.CharField(max_length=32)
    rated = models.BooleanField()
    rating = models.FloatField()
    created_at = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"player {self.player_id} waiting for {self.format}"
