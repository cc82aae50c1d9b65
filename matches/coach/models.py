from django.db import models


class Review(models.Model):
    """`turns` is zlib-compressed JSON of a list of `engine.coach.TurnReview`."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        READY = "ready"
        IMPOSSIBLE = "impossible"

    match = models.OneToOneField("matches.Match", models.CASCADE, primary_key=True, related_name="review")
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    percent = models.PositiveSmallIntegerField(default=0)
    requested_at = models.DateTimeField(auto_now_add=True)
    claimed_at = models.DateTimeField(null=True)
    turns = models.BinaryField(null=True)

    class Meta:
        indexes = [
            models.Index(
                fields=["requested_at"], condition=models.Q(status="waiting"), name="reviews_waiting"
            )
        ]

    def __str__(self) -> str:
        return f"review of match {self.match_id}"
