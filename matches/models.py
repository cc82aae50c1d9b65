"""Django finds this app's models here. Each is defined on the floor that it belongs to."""

from matches.coach.models import Review
from matches.core.models import Audience, Match, Pack, Patch, Seat, Ticket, Turn, TurnedAway
from matches.ladder.models import Rating
from matches.runtime.models import Heartbeat

__all__ = [
    "Audience",
    "Heartbeat",
    "Match",
    "Pack",
    "Patch",
    "Rating",
    "Review",
    "Seat",
    "Ticket",
    "Turn",
    "TurnedAway",
]
