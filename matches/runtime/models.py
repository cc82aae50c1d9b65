from django.db import models


class Heartbeat(models.Model):
    """When one server process was last alive. A stale row means that players may have been cut off."""

    process = models.CharField(primary_key=True, max_length=32)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.process
