"""A match as one process follows it: one for each match, however many sockets show it."""

import asyncio
import logging
import time
from contextlib import suppress
from functools import partial
from typing import Protocol
from weakref import WeakValueDictionary

import msgspec

from engine import OPPONENT, Preparation, Side
from engine.bots import is_call_due
from matches import service
from matches.core.commands import Command, apply
from matches.core.presence import Arrive, Leave
from matches.core.refusals import RefusedError
from matches.core.setup import MatchSetup
from matches.core.state import MatchState, is_held
from matches.core.topics import Emote, MatchNews, Moved, match_topic
from matches.core.turns import Choose
from matches.core.whole_turns import WholeTurn
from matches.play import bots, heartbeat
from matches.runtime import bus, database, db_clock

logger = logging.getLogger(__name__)

# Long enough to follow the map, and to stop "keep farming".
AUTOMATIC_TURN_SECONDS = 0.3
# Long enough to read what stunned the champion. The one button plays the turn sooner.
HELD_TURN_SECONDS = 3
# A bot's call waits for the reveal. A search is mostly over by then, so the call's timing tells nothing.
BOT_CALL_SECONDS = 0.5
# A page that closed its socket properly may only be reloading.
RELOAD_SECONDS = 3
# How long a move waits for a database that is down or locked, and how often it tries.
PATIENCE_SECONDS = 20
_RETRY_SECONDS = 0.2
_decode = msgspec.json.Decoder(MatchNews).decode


class Viewer(Protocol):
    side: Side | None

    async def show(self) -> None: ...

    async def show_emote(self, emote: Emote) -> None: ...

    async def reload(self) -> None: ...


_followed: "WeakValueDictionary[int, LiveMatch]" = WeakValueDictionary()


def followed_revisions() -> list[tuple[int, int]]:
    """The id of each match that somebody here follows, and how far this process knows it."""
    return [(live.match_id, live.play.revision) for live in _followed.values() if live.has_viewers]


class LiveMatch:
    """`resolve_seconds` is how long the latest change took to work out and store, for the debug overlay."""

    def __init__(self, setup: MatchSetup, play: MatchState) -> None:
        self.setup, self.play, self.resolve_seconds = setup, play, 0.0
        self.match_id, self.match_code = setup.match.pk, setup.match.code
        self.topic = match_topic(self.match_id)
        self._viewers: dict[Viewer, None] = {}
        self._sockets_of: dict[Side, int] = {}
        self._attended: set[Side] = set()
        self._moving = asyncio.Lock()
        self._call_considered = 0

    @property
    def has_viewers(self) -> bool:
        return bool(self._viewers)

    @classmethod
    async def join(cls, setup: MatchSetup, viewer: Viewer) -> "LiveMatch":
        """It reads the database: a first screen from late news could lack the player's own choice."""
        play = await database.read(partial(service.current_play, setup.match.pk))
        live = _followed.setdefault(setup.match.pk, cls(setup, play))
        live._viewers[viewer] = None
        if side := viewer.side:
            live._sockets_of[side] = live._sockets_of.get(side, 0) + 1
        bus.subscribe(live.topic, live)
        live._adopt(play)
        return live

    def leave(self, viewer: Viewer, *, may_be_reloading: bool) -> None:
        del self._viewers[viewer]
        if not self._viewers:
            bus.unsubscribe(self.topic, self)
        if side := viewer.side:
            self._sockets_of[side] -= 1
            if self.play.turn_seconds and not self.play.rematch:
                bus.spawn(self._report_leaving(side, RELOAD_SECONDS if may_be_reloading else 0))

    async def submit(self, command: Command) -> None:
        """Return once it is stored. Until then no deadline after its arrival is enforced."""
        started = time.perf_counter()
        with heartbeat.held_back():
            async with self._moving:
                play = await self._store(command, started + PATIENCE_SECONDS)
                self._adopt(play, seconds := time.perf_counter() - started)
        bus.publish_elsewhere(self.topic, Moved(play, seconds))
        await self._show()

    async def choose(
        self, side: Side, turn: int, choice: str | None, preparation: Preparation | None = None
    ) -> None:
        """With a `preparation`, even an empty one, it is a program's whole turn."""
        if turn > self.play.open_turn:
            await self.refresh()
        if self.play.ending or turn != self.play.open_turn:
            raise RefusedError("finished" if self.play.ending else "stale")
        thinking = bots.thinking(self.setup, self.play, OPPONENT[side])
        reply = await asyncio.shield(thinking) if thinking else None
        fields = side, turn, choice, reply, db_clock.seconds()
        await self.submit(Choose(*fields) if preparation is None else WholeTurn(*fields, preparation))

    async def refresh(self) -> bool:
        """Whether the database was ahead."""
        revision = self.play.revision
        self._adopt(await database.read(partial(service.current_play, self.match_id)))
        if is_ahead := self.play.revision > revision:
            await self._show()
        return is_ahead

    async def hear(self, topic: str, news: MatchNews | bytes | None) -> None:
        viewers, heard = list(self._viewers), _decode(news) if isinstance(news, bytes) else news
        if isinstance(heard, Emote):
            await bus.tell(viewers, lambda viewer: viewer.show_emote(heard))
        elif heard:
            self._adopt(heard.play, heard.seconds)
            await self._show()
        else:
            try:
                await self.refresh()
            except msgspec.DecodeError:  # It was aborted unread, which only its page can show.
                await bus.tell(viewers, lambda viewer: viewer.reload())

    async def _show(self) -> None:
        """The players at once, and the spectators after them, so that no click waits for a crowd."""
        if spectators := [each for each in self._viewers if not each.side]:
            bus.spawn(bus.tell(spectators, lambda viewer: viewer.show()))
        await bus.tell([each for each in self._viewers if each.side], lambda viewer: viewer.show())

    async def _store(self, command: Command, gives_up_at: float) -> MatchState:
        while True:
            with suppress(*database.UNAVAILABLE):  # The heartbeat reports it, and puts the clocks back.
                if play := await self._attempt(command):
                    return play
                if await self.refresh():
                    continue
            if time.perf_counter() > gives_up_at:
                raise RefusedError("unavailable")
            await asyncio.sleep(_RETRY_SECONDS)

    async def _attempt(self, command: Command) -> MatchState | None:
        """None if the match has moved on. A refusal too stands only against the latest revision."""
        revision = self.play.revision
        try:
            change = apply(self.play, self.setup.patch, command, db_clock.seconds())
        except RefusedError:
            await self.refresh()
            if self.play.revision == revision:
                raise
            return await self._attempt(command)
        plain = database.PlainSql if change.record else database.OneStatement
        job = partial if change.has_just_ended else plain
        return change.play if await database.write(job(service.store, self.match_id, change)) else None

    def _adopt(self, play: MatchState, resolve_seconds: float = 0) -> None:
        if play.revision > self.play.revision:
            self.play, self.resolve_seconds = play, resolve_seconds
        for side, sockets in self._sockets_of.items():
            if sockets and not self.play.ending:
                bots.thinking(self.setup, self.play, OPPONENT[side])
                self._consider_bot_call()
            if side not in self._attended and (self._must_arrive(side) or self._plays_itself(side)):
                self._attended.add(side)
                bus.spawn(self._attend(side))

    def _consider_bot_call(self) -> None:
        remarks, turn = self.play.remarks, self.play.open_turn
        if remarks and turn > self._call_considered:
            self._call_considered = turn
            if is_call_due(remarks.character, self.setup.match.seed, turn):
                bus.spawn(self._make_bot_call(turn))

    async def _make_bot_call(self, turn: int) -> None:
        await asyncio.sleep(BOT_CALL_SECONDS)
        if self.play.open_turn != turn or self.play.ending:
            return
        if command := await bots.own_call(self.setup, self.play):
            with suppress(RefusedError):  # The player was quicker.
                await self.submit(command)

    def _must_arrive(self, side: Side) -> bool:
        """Another process, or an outage, may have marked as gone a player who has a socket here."""
        player = self.play.player(side)
        is_unknown = player.gone or not (player.arrived or self.play.ending)
        return bool(self._sockets_of[side] and self.play.turn_seconds and is_unknown)

    def _plays_itself(self, side: Side) -> bool:
        play = self.play
        if play.ending or play.player(side).choice or not self._sockets_of[side]:
            return False
        if (player := self.setup.seats[side].player) and player.is_bot:
            return False  # A program sends even its only choice, so that no turn passes while it answers.
        if play.turn_seconds and not play.player(side).farming:
            return False  # Between people, the turn before has already made a forced choice.
        return play.automatic_choice(play.state.under(self.setup.patch), side) is not None

    async def _attend(self, side: Side) -> None:
        """Do what needs no click for a connected player: arrive, keep farming, or make the only choice."""
        while (must_arrive := self._must_arrive(side)) or self._plays_itself(side):
            try:
                with suppress(RefusedError):  # Another process, or the player, was quicker.
                    await (self.submit(Arrive(side)) if must_arrive else self._play_turn(side))
            except Exception:
                logger.exception("A move failed, and will be tried again", extra={"match": self.match_code})
                await asyncio.sleep(HELD_TURN_SECONDS)
        self._attended.discard(side)

    async def _play_turn(self, side: Side) -> None:
        """It waits in short steps, so that a turn which the player plays sooner holds up none after it."""
        turn, is_stunned = self.play.open_turn, is_held(self.play.state.under(self.setup.patch), side)
        for _ in range(round(HELD_TURN_SECONDS / AUTOMATIC_TURN_SECONDS) if is_stunned else 1):
            await asyncio.sleep(AUTOMATIC_TURN_SECONDS)
            if self.play.open_turn != turn or not self._plays_itself(side):
                return
        await self.choose(side, turn, None)

    async def _report_leaving(self, side: Side, after_seconds: float) -> None:
        await asyncio.sleep(after_seconds)
        if not self._sockets_of[side]:
            with suppress(RefusedError, msgspec.DecodeError):
                await self.submit(Leave(side))
