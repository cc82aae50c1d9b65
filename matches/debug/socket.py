"""Staff get a match socket that keeps the last turn's times, and tells them when it is pinged."""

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
        # Only turns: the time of any other change would tell that the opponent has done something.
        turn, resolve_seconds = play.state.turn, self.live.resolve_seconds
        if self._turn not in {None, turn} and resolve_seconds:
            self.times = f"<!--times {turn} {resolve_seconds * 1000:.2f} {render_seconds * 1000:.2f}-->"
        self._turn = turn
        return html

    def pong(self) -> str:
        return super().pong() + self.times


class MatchSocket:
    """Picks the consumer as the socket opens, so that other people's turns never pass through here."""

    @classmethod
    def as_asgi(cls) -> "MatchSocket":
        return cls()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:  # noqa: ANN401
        consumer: Any = TimedConsumer if scope["user"].is_staff else MatchConsumer
        await consumer()(scope, receive, send)
