"""Playing the same opponent again."""

from accounts import rows
from accounts.blocks import are_kept_apart
from engine import Side
from matches.models import Match
from matches.refusals import RefusedError
from matches.service.editing import changing
from matches.service.rooms import room_for
from matches.service.seats import seating
from matches.state.play import Play


@seating()
def offer_rematch(*, match_id: int, side: Side) -> Play:
    """When both have offered, they get a ready room that carries the score and the loadouts on."""
    with changing(match_id, even_if_finished=True) as edit:
        play = edit.play
        if not (play.ending and play.turn_seconds):
            raise RefusedError("illegal")
        if play.hand(side).wants_rematch:
            raise RefusedError("repeated")
        play.hand(side).wants_rematch = True
        old = rows.get(Match, "id = %s", match_id, without="play")
        blue, red = old.read_seats(with_players=True)
        if not (
            old.offers_rematch
            and blue.player
            and red.player
            and blue.player.is_active
            and red.player.is_active
        ):
            raise RefusedError("opponent_busy")
        if are_kept_apart(blue.player_id, red.player_id):
            raise RefusedError("blocked")
        if play.blue.wants_rematch and play.red.wants_rematch:
            try:
                players, seconds = (blue.player, red.player), play.turn_seconds
                new = room_for(players, old.format, seconds, rated=old.rated, earlier=(blue, red))
            except RefusedError as busy:
                raise RefusedError("opponent_busy") from busy
            play.rematch = new.code
    return edit.play
