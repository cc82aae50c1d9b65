import secrets

from django.conf import settings
from django.db import models
from django.urls import reverse

from matches.balance.models import Patch


def new_code() -> str:
    return secrets.token_urlsafe(9)


def new_seed() -> int:
    return secrets.randbits(62)


class Match(models.Model):
    """Only `matches.service` changes a match. `play` is a `matches.play.Play`, and holds secrets."""

    class Status(models.TextChoices):
        PLAYING = "playing"
        FINISHED = "finished"

    code = models.CharField(max_length=12, unique=True, default=new_code)
    status = models.CharField(max_length=8, choices=Status)
    format = models.CharField(max_length=32)
    patch = models.ForeignKey(Patch, models.PROTECT, related_name="matches")
    seed = models.BigIntegerField(default=new_seed)
    play = models.BinaryField()
    turns_played = models.PositiveIntegerField(default=0)
    winner = models.CharField(max_length=4, blank=True)
    reason = models.CharField(max_length=16, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name_plural = "matches"

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.code])


class Seat(models.Model):
    """One side of a match: a player, a bot, or neither once the player's account is deleted."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="seats")
    side = models.CharField(max_length=4)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="seats")
    bot = models.CharField(max_length=32, blank=True)
    champion = models.CharField(max_length=32)
    spells = models.JSONField(default=list)
    cs = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "side"], name="one_seat_a_side")]
        indexes = [models.Index(fields=["player", "-match"], name="seats_newest_first")]

    def __str__(self) -> str:
        return f"{self.side} in match {self.match_id}"


class Turn(models.Model):
    """`record` is a `matches.records.Record` in format `version`. Turn 0 is the starting position."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="turns", db_index=False)
    number = models.PositiveIntegerField()
    version = models.PositiveSmallIntegerField()
    record = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "number"], name="a_turn_resolves_once")]

    def __str__(self) -> str:
        return f"turn {self.number} of match {self.match_id}"
