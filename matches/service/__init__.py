"""The one place where matches are changed.

Each function is one transaction. It raises `RefusedError` and changes nothing, or commits and then announces.
"""

from matches.service.aborting import abort
from matches.service.beginning import match_began, start_bot_match
from matches.service.deadlines import expire, forgive_outage, outage_forgiven, overdue
from matches.service.endings import Closing, match_ended, room_closed
from matches.service.invitations import configure_room, open_room, show_new_name, turn_away
from matches.service.leaving import leave
from matches.service.moves import carry_out, current_play, store
from matches.service.practice import start_practice
from matches.service.privacy import hide_matches
from matches.service.rematches import offer_rematch
from matches.service.rooms import (
    get_ready,
    keep_rooms_open,
    seat_pair,
    take_seat,
    why_not_seated,
)
from matches.service.rounds import round_opened
from matches.service.seats import live_match, seating
