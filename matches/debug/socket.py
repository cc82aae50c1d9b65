"""A match socket for staff, which times each turn and reports the times in its pongs."""

import time
from typing import Any

from matches.core.state import MatchState
from matches.play.consumer import MatchConsumer


class TimedConsumer(MatchConsumer):
    _turn: int | None = None
    times = ""

    def draw(self, play: MatchState) -> str:
        started = time.perf_counter()
        html = super().draw(play)
        render_seconds = time.perf_counter() - started
        # Only turns are timed: timing another change would reveal that the opponent had acted.
        turn, resolve_seconds = play.state.turn, self.live.resolve_seconds
        if self._turn not in {None, turn} and resolve_seconds:
            self.times = f"<!--times {turn} {resolve_seconds * 1000:.2f} {render_seconds * 1000:.2f}-->"
        self._turn = turn
        return html

    def pong(self) -> str:
        return super().pong() + self.times


async def match_socket(scope: Any, receive: Any, send: Any) -> None:  # noqa: ANN401
    """Pick the consumer as the socket opens, so that only staff's turns are timed."""
    consumer: Any = TimedConsumer if scope["user"].is_staff else MatchConsumer
    await consumer()(scope, receive, send)
