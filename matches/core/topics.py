"""What is published on the bus about matches and players. A topic without news means "read the database"."""

from msgspec import Struct

from engine import Side
from matches.core.state import MatchState


class Moved(Struct, frozen=True, tag=True):
    """`play` holds secrets. `seconds` is how long the change took, for the debug overlay."""

    play: MatchState
    seconds: float = 0


class Emote(Struct, frozen=True, tag=True):
    """One that `is_muted` is kept from the opponent."""

    side: Side
    name: str
    is_muted: bool


MatchNews = Moved | Emote


def match_topic(match_id: int) -> str:
    return f"match.{match_id}"


def player_topic(player_id: int) -> str:
    return f"player.{player_id}"
