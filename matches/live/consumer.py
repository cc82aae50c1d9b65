"""The socket of one page that shows one match."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from channels.db import database_sync_to_async
from django.contrib.auth.models import AnonymousUser

from accounts import rows
from accounts.blocks import are_kept_apart
from accounts.models import User
from engine import OPPONENT, Side
from engine.bots import Decision
from matches import service
from matches.emotes import EMOTES, SECONDS_BETWEEN_EMOTES
from matches.live import autoplay, bots, clerk, hub
from matches.live.hub import Nudge
from matches.live.messages import Message
from matches.live.metrics import TURN_SECONDS
from matches.live.sockets import NOT_FOUND, MatchWatcher
from matches.models import Match
from matches.refusals import RefusedError
from matches.screen import Screen, live_screen
from matches.screen.fragments import go_to
from matches.screen.stage import Sequel
from matches.state.card import Card
from matches.state.play import Play

logger = logging.getLogger(__name__)


class MatchConsumer(MatchWatcher):
    card: Card
    side: Side | None
    screen: Screen
    play: Play
    _thinking: "tuple[int, asyncio.Task[Decision]] | None" = None
    plays_by_itself = False
    _emoted_at = 0.0

    async def opened(self) -> None:
        card = await database_sync_to_async(_find_card)(
            self.scope["url_route"]["kwargs"]["code"], self.scope["user"]
        )
        if card is None:
            await self.hang_up(NOT_FOUND)
            return
        self.card, self.match_id, self.side = card, card.match.pk, card.side_of(self.user_id)
        self.screen = live_screen(card, self.side, self.language)
        self.listen(hub.match_topic(self.match_id))
        await self._catch_up()
        if self.side and self.play.turn_seconds and not self.play.hand(self.side).arrived:
            with suppress(RefusedError):
                await self._move(service.arrive)

    async def changed(self, nudge: Nudge) -> None:
        if nudge.play and not self.revision:
            await self._catch_up()  # A late nudge must not be the first screen: it may lack his own choice.
        elif nudge.play:
            await self._show(nudge.play, nudge.resolve_seconds)
        elif nudge.emote:
            await self.say(self.screen.emote(*nudge.emote))
        elif self.match_id and nudge.topic == hub.match_topic(self.match_id):
            await self.say(go_to(self.card.match.get_absolute_url()))  # It was aborted unread.

    def draw(self, play: Play, resolve_seconds: float) -> str:
        """The debug overlay's socket times this."""
        return self.screen.update(play)

    def pong(self) -> str:
        return self.screen.clock(self.play)

    async def obey(self, message: Message) -> None:
        if self.side is None:
            raise RefusedError("not_yours")
        try:
            await self._carry_out(message, self.side)
        except RefusedError as refusal:
            if refusal.reason in {"stale", "finished"}:
                await self._catch_up()
            raise
        except Exception as error:
            self.log_failure()
            raise RefusedError("failed") from error

    async def _carry_out(self, message: Message, side: Side) -> None:
        if message.choice:
            started = time.perf_counter()
            await self.choose(message.turn, message.choice)
            if self.play.open_turn > message.turn:
                TURN_SECONDS.observe(time.perf_counter() - started)
                self.refund_message()  # A fast player is not a flood.
        elif message.emote:
            await self._emote(side, message.emote)
        elif message.do == "surrender":
            await self._move(service.surrender)
        elif message.do == "rematch":
            await self._change(service.offer_rematch)
        elif message.do:
            await self._move(service.keep_farming, turn=message.turn, farming=message.do == "farm")
        else:
            await self._spend(message)

    async def _spend(self, message: Message) -> None:
        turn = message.turn
        name, _, number = (message.learn or message.buy or message.sell or "").partition(":")
        if message.undo:
            await self._move(service.undo, turn=turn, deal=message.undo)
        elif message.buy_recommended:
            await self._move(service.buy_recommended, turn=turn, deal=message.buy_recommended)
        elif message.learn:
            await self._move(service.learn, turn=turn, name=name, count=int(number))
        else:
            trade = service.buy if message.buy else service.sell
            await self._move(trade, turn=turn, name=name, deal=int(number))

    async def choose(self, turn: int, choice: str | None) -> None:
        if turn > self.play.open_turn:
            await self._catch_up()
        if self.play.ending or turn != self.play.open_turn:
            raise RefusedError("finished" if self.play.ending else "stale")
        thinking = self._think()
        decision = await asyncio.shield(thinking) if thinking else None
        await self._move(service.choose, turn=turn, choice=choice, bot_decision=decision)

    async def _emote(self, side: Side, emote: str) -> None:
        opponent = self.card.seats[OPPONENT[side]]
        if emote not in EMOTES or opponent.bot:
            raise RefusedError("illegal")
        if time.monotonic() - self._emoted_at < SECONDS_BETWEEN_EMOTES:
            raise RefusedError("emote_too_soon")
        self._emoted_at = time.monotonic()
        if await database_sync_to_async(are_kept_apart)(self.user_id, opponent.player_id):
            raise RefusedError("blocked")
        hub.publish(Nudge(hub.match_topic(self.match_id), emote=(side, emote)))

    async def _move(self, move: service.PlayerMove[...], **arguments: object) -> None:
        started = time.perf_counter()
        draft = move.draft(self.match_id, self.play, self.card.patch, side=self.side, **arguments)
        if draft and await clerk.store(draft):
            seconds = time.perf_counter() - started
            hub.publish(Nudge(hub.match_topic(self.match_id), draft.play, resolve_seconds=seconds))
            await self._show(draft.play, seconds)
        else:
            await self._change(move, **arguments)

    async def _change(self, change: Callable[..., Play], **arguments: object) -> None:
        started = time.perf_counter()
        play = await clerk.run(partial(change, match_id=self.match_id, side=self.side, **arguments))
        await self._show(play, time.perf_counter() - started)

    async def _catch_up(self) -> None:
        if play := await clerk.run(partial(service.current_play, self.match_id)):
            await self._show(play)

    async def _show(self, play: Play, resolve_seconds: float = 0) -> None:
        if play.revision <= self.revision:
            return
        self.play, self.revision = play, play.revision
        if play.trial and play.ending:
            self.screen.sequel = await database_sync_to_async(Sequel.of)(self.match_id)
        if html := self.draw(play, resolve_seconds):
            await self.say(html)
        if self.side and not play.ending:
            self._think()
            autoplay.start_if_due(self)

    def _think(self) -> "asyncio.Task[Decision] | None":
        """Start the bot, if there is one, on the open turn. A puzzle's defence waits for his choice."""
        assert self.side
        play, side = self.play, OPPONENT[self.side]
        if not (bot := self.card.seats[side].bot) or (play.trial and play.trial.puzzle):
            return None
        if self._thinking is None or self._thinking[0] != play.open_turn:
            thought = bots.think(bot, self.card.patch, play, side, self.card.match.seed)
            self._thinking = play.open_turn, asyncio.create_task(thought)
        return self._thinking[1]

    def log_failure(self) -> None:
        logger.exception("A move failed", extra={"match": self.match_code})  # noqa: LOG004
        self._thinking = None


def _find_card(code: str, user: User | AnonymousUser) -> Card | None:
    match = rows.first(Match, "code = %s AND play IS NOT NULL", code, without="play")
    card = Card.of(match) if match else None
    return None if card and card.would_spoil(user) else card
