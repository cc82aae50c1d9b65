"""Turns that a socket plays for its player: while he keeps farming, or has only one choice."""

import asyncio
from contextlib import suppress
from typing import TYPE_CHECKING

from matches.live import hub
from matches.live.sockets import open_sockets
from matches.refusals import RefusedError
from matches.state import play as plays

if TYPE_CHECKING:
    from matches.live.consumer import MatchConsumer

# Long enough to follow the map, and to stop "keep farming".
AUTOMATIC_TURN_SECONDS = 0.3
# Long enough to read what stunned him. His one button plays the turn sooner.
HELD_TURN_SECONDS = 3
_RETRY_SECONDS = 2


def start_if_due(socket: "MatchConsumer") -> None:
    if not socket.plays_by_itself and _has_automatic_choice(socket):
        socket.plays_by_itself = True
        hub.spawn(_play_turns(socket))


def _has_automatic_choice(socket: "MatchConsumer") -> bool:
    assert socket.side
    play, hand = socket.play, socket.play.hand(socket.side)
    if play.ending or hand.choice or socket not in open_sockets:
        return False
    return plays.automatic_choice(play.state.under(socket.card.patch), socket.side, hand) is not None


async def _play_turns(socket: "MatchConsumer") -> None:
    while _has_automatic_choice(socket):
        turn = socket.play.open_turn
        await _pause_on(socket, turn)
        try:
            # A refusal means that another tab, or the player himself, was quicker.
            with suppress(RefusedError):
                if turn == socket.play.open_turn and _has_automatic_choice(socket):
                    await socket.choose(turn, None)
        except Exception:  # noqa: BLE001 (logged, and tried again)
            socket.log_failure()
            await asyncio.sleep(_RETRY_SECONDS)
    socket.plays_by_itself = False


async def _pause_on(socket: "MatchConsumer", turn: int) -> None:
    """In short steps, so that a turn which he plays himself holds up none after it."""
    assert socket.side
    is_held = plays.is_held(socket.play.state.under(socket.card.patch), socket.side)
    for _ in range(round(HELD_TURN_SECONDS / AUTOMATIC_TURN_SECONDS) if is_held else 1):
        if socket.play.open_turn == turn:
            await asyncio.sleep(AUTOMATIC_TURN_SECONDS)
