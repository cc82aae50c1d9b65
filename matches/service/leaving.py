"""Taking a player out of whatever they are in."""

from engine import BLUE, RED
from matches.core.models import Seat
from matches.core.refusals import RefusedError
from matches.service.aborting import give_up
from matches.service.rooms import locked_room
from matches.service.rounds import abandon_room
from matches.service.seats import leave_queue, live_match, seating


@seating()
def leave(*, player_id: int, only_room: int | None = None) -> None:
    """Take the player out of the queue and their room or match against people, by surrender if need be."""
    leave_queue(player_id)
    seat = Seat.objects.filter(player=player_id, live=True).first()
    if seat is None or only_room not in {None, seat.match_id}:
        return
    try:
        abandon_room(locked_room(seat.match_id).pk, leaver_id=player_id)
    except RefusedError:
        if only_room is None:
            give_up(seat.match_id, BLUE if seat.side == BLUE else RED)
            if (next_round := live_match(player_id)) and next_round.is_room:
                abandon_room(next_round.pk, leaver_id=player_id)
