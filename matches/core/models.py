import secrets
from datetime import timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy

from accounts import rows
from accounts.models import User
from engine import Loadout
from matches.core.clock import REMATCH_SECONDS
from matches.runtime import db_clock

# The `bot` of a seat that is played by a stage's script or habit, or by a puzzle's defence.
STAGE_OPPONENT = "sparring"
PUBLIC = models.Q(length__isnull=False, private=False, practice=False)
UNPACKED = models.Q(finished_at__isnull=False, awaits_packing=True)
# All that everybody's list is filtered by. No turn writes any of it, so play never touches these indexes.
_SEARCHED = [
    "created_at",
    "format",
    "patch",
    "turn_seconds",
    "winner",
    "reason",
    "blue_champion",
    "red_champion",
    "private",
    "practice",
]
_IN_CAREERS = ["winner", "format", "turn_seconds", "has_bot_account", "private", "practice"]


class Patch(models.Model):
    """Balance data that matches were played with. Its key is its digest, so it cannot change."""

    digest = models.CharField(primary_key=True, max_length=16)
    data = models.TextField()
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.digest


def new_code() -> str:
    return secrets.token_urlsafe(9)


def new_seed() -> int:
    return secrets.randbits(62)


class Match(models.Model):
    """Only `matches.service` changes a match.

    `play` is a `state.MatchState`, and holds secrets; a room has none yet. A match against a bot has no
    `turn_seconds` and no `deadline`. `revision` rises with every change. A `practice` match starts from
    another's position after `first_turn`. `length` and the champions are copies for the lists'
    indexes, made when a match that is not a stage ends with a result. Each `round` of a `best_of` three is a
    match of its own. Rounds and rematches keep the `origin` of their first room, and its `origin_code`: that
    room's code, or the party's. A fight of a climb has its run's. Both are empty in any other match against a
    bot, and in matches from 0.1.0.

    A room `is_hosted` if blue opened it alone. Its host `offers_rated`, and it is `rated` once the other
    player has agreed. If it `asks_host`, the host confirms again after seeing who has sat down. A ready room
    that closed has the cause in `closing`, and in `absent` the side that was to blame, or "both".

    A finished match `awaits_packing` until its turns have become a `Pack` and its `play` is compressed.
    """

    class Origin(models.TextChoices):
        INVITATION = "invitation"
        QUEUE = "queue"
        PARTY = "party"
        CLIMB = "climb"

    class Status(models.TextChoices):
        WAITING = "waiting"
        READY = "ready"
        PLAYING = "playing"
        FINISHED = "finished"

    code = models.CharField(max_length=12, unique=True, default=new_code)
    status = models.CharField(max_length=8, choices=Status)
    format = models.CharField(max_length=32)
    patch = models.ForeignKey(Patch, models.PROTECT, related_name="matches")
    seed = models.BigIntegerField(default=new_seed)
    turn_seconds = models.PositiveSmallIntegerField(null=True)
    best_of = models.PositiveSmallIntegerField(default=1)
    round = models.PositiveSmallIntegerField(default=1)
    origin = models.CharField(max_length=10, choices=Origin, blank=True)
    origin_code = models.CharField(max_length=12, blank=True)
    is_hosted = models.BooleanField(default=False)
    asks_host = models.BooleanField(default=False)
    offers_rated = models.BooleanField(default=False)
    rated = models.BooleanField(default=False)
    listed = models.BooleanField(default=False)
    private = models.BooleanField(default=False)
    practice = models.BooleanField(default=False)
    # Set when it begins, so that summing up a person's matches need not look at every opponent.
    has_bot_account = models.BooleanField(default=False)
    revision = models.PositiveIntegerField(default=1)
    deadline = models.DateTimeField(null=True)
    play = models.BinaryField(null=True)
    first_turn = models.PositiveIntegerField(default=0)
    turns_played = models.PositiveIntegerField(default=0)
    winner = models.CharField(max_length=4, blank=True)
    reason = models.CharField(max_length=16, blank=True)
    closing = models.CharField(max_length=10, blank=True)
    absent = models.CharField(max_length=4, blank=True)
    length = models.PositiveIntegerField(null=True)
    blue_champion = models.CharField(max_length=32, blank=True)
    red_champion = models.CharField(max_length=32, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    finished_at = models.DateTimeField(null=True)
    awaits_packing = models.BooleanField(db_default=True, default=True)

    class Meta:
        verbose_name = gettext_lazy("Match")
        verbose_name_plural = gettext_lazy("Matches")
        default_permissions = ("view",)
        permissions = [("end_match", "Can end a stuck match")]
        indexes = [
            models.Index(
                fields=["deadline"], condition=models.Q(deadline__isnull=False), name="running_clocks"
            ),
            models.Index(fields=["id", "length", *_SEARCHED], condition=PUBLIC, name="public_by_age"),
            models.Index(fields=["length", "id", *_SEARCHED], condition=PUBLIC, name="public_by_length"),
            models.Index(
                fields=["id", "length", *_IN_CAREERS],
                condition=models.Q(length__isnull=False, practice=False),
                name="results_for_careers",
            ),
            models.Index(fields=["id", "status", "reason", "rated", "turn_seconds"], name="admin_filters"),
            models.Index(fields=["finished_at", "id"], condition=UNPACKED, name="waiting_to_be_packed"),
        ]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.code])

    def read_seats(self) -> list["Seat"]:
        """With their players, blue's first."""
        seats = rows.select(Seat, "match_id = %s ORDER BY side", self.pk)
        for seat in seats:
            seat.match = self
            if seat.player_id:
                seat.player = rows.first(User, "id = %s", seat.player_id)
        return seats

    @property
    def is_room(self) -> bool:
        return self.status in {self.Status.WAITING, self.Status.READY}

    @property
    def is_in_party(self) -> bool:
        return self.origin == self.Origin.PARTY

    @property
    def is_in_climb(self) -> bool:
        return self.origin == self.Origin.CLIMB

    @property
    def terms(self) -> str:
        """What a player who agrees to a rated match has been shown, and posts back."""
        return f"{self.format}:{self.turn_seconds}:{self.best_of}"

    @property
    def offers_rematch(self) -> bool:
        """Only for a while, because accepting takes the other player straight into a ready room."""
        return self.is_recent and not self.is_in_party

    @property
    def is_recent(self) -> bool:
        return self.finished_at is None or db_clock.now() - self.finished_at < timedelta(
            seconds=REMATCH_SECONDS
        )


def read_match(match_id: int, *, lock: bool = False) -> Match:
    """Without its `play`."""
    locking = rows.for_update() if lock else ""
    if match := rows.first(Match, f"id = %s{locking}", match_id, without="play"):
        return match
    raise Match.DoesNotExist


class Seat(models.Model):
    """One side of a match: a player, a bot, or neither once the player's account is deleted.

    It is `live` until its match against a person ends. `series_wins` are from earlier rounds or rematches.
    `bot` is the engine's name for it: a difficulty, and for a rival a style too, as in "hard:diver".
    A climb's opponent goes by its own `bot_names`, by language.
    The loadout is secret while its match is a room. No `starter` or `skills` means the default. A build is
    either a named `build` or the player's own `items`.
    """

    match = models.ForeignKey(Match, models.CASCADE, related_name="seats", db_index=False)
    side = models.CharField(max_length=4)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="seats", db_index=False
    )
    bot = models.CharField(max_length=32, blank=True)
    bot_names = models.JSONField(null=True)
    champion = models.CharField(max_length=32)
    spells = models.JSONField(default=list)
    starter = models.CharField(max_length=64, blank=True)
    build = models.CharField(max_length=64, blank=True)
    items = models.JSONField(null=True)
    skills = models.JSONField(default=dict)
    live = models.BooleanField(default=False)
    ready = models.BooleanField(default=False)
    series_wins = models.PositiveSmallIntegerField(default=0)
    cs = models.PositiveIntegerField(default=0)
    rating_before = models.IntegerField(null=True)
    rating_after = models.IntegerField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["match", "side"], name="one_seat_a_side"),
            models.UniqueConstraint(
                fields=["player"], condition=models.Q(live=True), name="one_live_match_a_person"
            ),
        ]
        indexes = [
            # A player's seats lie scattered through the table, so this holds what lists and profiles read.
            models.Index(
                fields=["player", "-match", "side", "champion", "rating_before", "rating_after"],
                name="seats_newest_first",
            )
        ]

    def __str__(self) -> str:
        return f"{self.side} in match {self.match_id}"

    @property
    def loadout(self) -> Loadout:
        return Loadout(
            self.champion,
            tuple(self.spells),
            starter=self.starter or None,
            build=self.build or None,
            items=None if self.items is None else tuple(self.items),
            skills=self.skills,
        )

    @property
    def difficulty(self) -> str:
        return self.bot.partition(":")[0]

    @property
    def rival(self) -> str:
        return self.bot.partition(":")[2]

    @property
    def character(self) -> str:
        """Who a bot that talks is. It is empty for a person, and for a stage's opponent."""
        return "" if self.bot == STAGE_OPPONENT else self.rival or self.difficulty


class Turn(models.Model):
    """`record` is a `matches.core.records.Record` in format `version`. Turn 0 is the starting position."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="turns", db_index=False)
    number = models.PositiveIntegerField()
    version = models.PositiveSmallIntegerField()
    record = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "number"], name="a_turn_resolves_once")]

    def __str__(self) -> str:
        return f"turn {self.number} of match {self.match_id}"


class Pack(models.Model):
    """All of a finished match's `Turn` rows, which it replaces, in the format of `matches.core.packs`."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="pack")
    turns = models.BinaryField()

    def __str__(self) -> str:
        return f"turns of match {self.match_id}"


class TurnedAway(models.Model):
    """Somebody whom a room's host has sent from the seat. They may watch, but not sit down there again."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="turned_away", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "player"], name="turned_away_once")]

    def __str__(self) -> str:
        return f"player {self.player_id} turned away from room {self.match_id}"


class Audience(models.Model):
    """Who watches a match through one process. It counts only while that process has a heartbeat.

    `match_id` is no foreign key, so that writing it never waits for the row of a match in play.
    """

    process = models.CharField(max_length=32)
    match_id = models.BigIntegerField()
    viewers = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match_id", "process"], name="one_audience_a_process")]

    def __str__(self) -> str:
        return f"viewers of match {self.match_id} on {self.process}"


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
