"""The turn clock of a match between people. Times are seconds, and moments are Unix time.

Each player has the turn's time, then a reserve of one more turn's time that lasts the whole match. A turn
closes when all who have not chosen are out of time, so a timeout never tips off one who is still thinking.
"""

import engine
from engine import SIDES, Side, State
from matches.state.play import Play

DEFAULT_TURN_SECONDS = 15
TURN_SECONDS_OFFERED = (DEFAULT_TURN_SECONDS, 30, 60)
SHOP_SECONDS = 20
MISSES_TO_FORFEIT = 3

# Both count from when its host last had a waiting room open.
WAITING_ROOM_SECONDS = 30 * 60
LISTED_SECONDS = 40
READY_ROOM_SECONDS = 90
LOADING_SECONDS = 90
REMATCH_SECONDS = 5 * 60
# For everybody to find the way back after a server was down.
OUTAGE_SECONDS = 20
# A click made as the clock runs out is still on its way.
LATENCY_SECONDS = 0.5


def turn_ends(play: Play, state: State, side: Side) -> float:
    """When that side's reserve starts to run."""
    assert play.opened_at is not None
    assert play.turn_seconds is not None
    return play.opened_at + play.turn_seconds + SHOP_SECONDS * engine.is_shopping(state, side)


def runs_out(play: Play, state: State, side: Side) -> float:
    return turn_ends(play, state, side) + play.hand(side).reserve


def deadline(play: Play, state: State) -> float | None:
    if play.ending:
        return None
    if play.opened_at is None:
        return play.deadline
    thinking = [runs_out(play, state, side) + LATENCY_SECONDS for side in SIDES if not play.hand(side).choice]
    return max(thinking, default=play.opened_at)


def charge_reserve(play: Play, state: State, side: Side, now: float) -> None:
    if play.opened_at is not None:
        hand = play.hand(side)
        hand.reserve = max(hand.reserve - max(now - turn_ends(play, state, side), 0), 0)


def forfeits_at(play: Play, state: State, side: Side) -> float:
    """When a side that never chooses again will lose, if the other keeps choosing."""
    assert play.turn_seconds is not None
    further_turns = MISSES_TO_FORFEIT - play.hand(side).misses - 1
    return runs_out(play, state, side) + further_turns * play.turn_seconds
