from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from matches.core.models import new_code

MOST_PLAYERS = 64
TITLE_LENGTH = 40


class Party(models.Model):
    """Only `commands`, `results` and `director` change a party, each under the lock of its row.

    `owner` made it or was handed it, and `host` runs it: the same person, unless another stands in.
    `length` is a Swiss party's rounds or the wins that end winner stays, and 0 for the system's default.
    `revision` rises with every change. It `is_due` when a result awaits the director, and `is_closing` when
    the matches in play are its last.
    """

    class System(models.TextChoices):
        KNOCKOUT = "knockout", _("Knock-out")
        ROUND_ROBIN = "round_robin", _("Round robin")
        SWISS = "swiss", _("Swiss")
        WINNER_STAYS = "winner_stays", _("Winner stays")

    class Status(models.TextChoices):
        GATHERING = "gathering"
        RUNNING = "running"
        FINISHED = "finished"
        CANCELLED = "cancelled"

    code = models.CharField(max_length=12, unique=True, default=new_code)
    title = models.CharField(max_length=TITLE_LENGTH, blank=True)
    titled_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    host = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    host_seen_at = models.DateTimeField()
    host_is_away = models.BooleanField(default=False)
    system = models.CharField(max_length=12, choices=System, default=System.KNOCKOUT)
    format = models.CharField(max_length=32)
    turn_seconds = models.PositiveSmallIntegerField()
    best_of = models.PositiveSmallIntegerField(default=1)
    length = models.PositiveSmallIntegerField(default=0)
    allows_bots = models.BooleanField(default=False)
    status = models.CharField(max_length=9, choices=Status, default=Status.GATHERING, db_index=True)
    is_due = models.BooleanField(default=False)
    is_closing = models.BooleanField(default=False)
    revision = models.PositiveIntegerField(default=1)
    created_at = models.DateTimeField(auto_now_add=True)
    started_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name = _("Party")
        verbose_name_plural = _("Parties")
        default_permissions = ()
        indexes = [models.Index(fields=["id"], condition=models.Q(is_due=True), name="due_parties")]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("party", args=[self.code])

    @property
    def is_over(self) -> bool:
        return self.status not in OPEN


OPEN = (Party.Status.GATHERING, Party.Status.RUNNING)


class Member(models.Model):
    """Somebody in a party. `player` is empty once the account is deleted.

    Those who have a `seed`, drawn by lot at the start, are in the standings. `since` is the last round that
    had been paired when they came or came back, and `misses` counts their no-shows in a row.
    """

    class Status(models.TextChoices):
        PLAYING = "playing"
        WATCHING = "watching"  # A host, or a former one, who does not play.
        WITHDRAWN = "withdrawn"
        ABSENT = "absent"  # Withdrawn for no-shows.
        REMOVED = "removed"

    party = models.ForeignKey(Party, models.CASCADE, related_name="members", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    status = models.CharField(max_length=9, choices=Status, default=Status.PLAYING)
    seed = models.PositiveSmallIntegerField(null=True)
    since = models.PositiveSmallIntegerField(default=0)
    misses = models.PositiveSmallIntegerField(default=0)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["party", "player"], name="in_a_party_once")]

    def __str__(self) -> str:
        return f"player {self.player_id} in party {self.party_id}"

    @property
    def is_playing(self) -> bool:
        return self.status == self.Status.PLAYING


class Pairing(models.Model):
    """Two members' meeting, which may take several matches. A bye has one member, or in a bracket none.

    It waits until `opens_at`. If a player is then busy elsewhere, it waits on until `forfeits_at`.
    `match_code` is its latest room or match, `codes` has the matches that began, and `replays` counts the
    fresh starts after one that decided nothing.
    """

    class Status(models.TextChoices):
        WAITING = "waiting"
        READY = "ready"
        PLAYING = "playing"
        DONE = "done"

    class Outcome(models.TextChoices):
        PLAYED = "played"
        DRAW = "draw"
        TIE_BREAK = "tie_break"
        BYE = "bye"
        NO_SHOW = "no_show"  # Without a winner, neither came.
        WALKOVER = "walkover"  # The loser had left the party. Without a winner, both had.
        SETTLED = "settled"  # By the host.

    party = models.ForeignKey(Party, models.CASCADE, related_name="pairings", db_index=False)
    round = models.PositiveSmallIntegerField()
    slot = models.PositiveSmallIntegerField()
    blue = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")
    red = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")
    status = models.CharField(max_length=7, choices=Status, default=Status.WAITING)
    outcome = models.CharField(max_length=9, choices=Outcome, blank=True)
    winner = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")
    blue_wins = models.PositiveSmallIntegerField(default=0)
    red_wins = models.PositiveSmallIntegerField(default=0)
    match_code = models.CharField(max_length=12, blank=True, db_index=True)
    codes = models.JSONField(default=list)
    replays = models.PositiveSmallIntegerField(default=0)
    opens_at = models.DateTimeField(null=True)
    forfeits_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["party", "round", "slot"], name="paired_once")]
        indexes = [
            models.Index(
                fields=["opens_at"], condition=models.Q(opens_at__isnull=False), name="waiting_pairings"
            )
        ]

    def __str__(self) -> str:
        return f"pairing {self.round}.{self.slot} of party {self.party_id}"

    @property
    def is_live(self) -> bool:
        return self.status in LIVE


LIVE = (Pairing.Status.READY, Pairing.Status.PLAYING)


class Prediction(models.Model):
    """Whom somebody who is not in a pairing expects to win it."""

    pairing = models.ForeignKey(Pairing, models.CASCADE, related_name="predictions", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    pick = models.ForeignKey(Member, models.CASCADE, related_name="+")

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["pairing", "player"], name="predicted_once")]

    def __str__(self) -> str:
        return f"player {self.player_id} on pairing {self.pairing_id}"
