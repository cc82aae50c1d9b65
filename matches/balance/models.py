from django.db import models


class Patch(models.Model):
    """Balance data that matches were played with. Its key is its digest, so it cannot change."""

    digest = models.CharField(primary_key=True, max_length=16)
    data = models.TextField()
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.digest
