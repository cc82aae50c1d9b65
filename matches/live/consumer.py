"""The socket of one page that shows one match."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from channels.db import database_sync_to_async
from django.utils import translation

from engine import OPPONENT, Side
from engine.bots import Decision
from matches import play as plays
from matches import service
from matches.card import Card
from matches.live import bots, messages
from matches.live.sockets import SiteConsumer
from matches.models import Match
from matches.play import Play
from matches.refusals import RefusedError
from matches.screen import Screen, notice

logger = logging.getLogger(__name__)

# Long enough to follow the map, and to stop "keep farming".
AUTOMATIC_TURN_SECONDS = 0.3
NOT_FOUND = 4404


class MatchConsumer(SiteConsumer):
    card: Card
    side: Side | None
    screen: Screen
    play: Play | None = None
    _thinking: "tuple[int, asyncio.Task[Decision]] | None" = None
    _automatic: "asyncio.Task[None] | None" = None

    async def connect(self) -> None:
        await self.welcome()
        self.language = self.browser_language()
        card = await database_sync_to_async(_find_card)(self.scope["url_route"]["kwargs"]["code"])
        if card is None:
            await self.hang_up(NOT_FOUND)
            return
        self.card, self.side = card, card.side_of(self.user_id)
        self.screen = Screen(card, self.side, self.language)
        self.group = f"match-{card.match.pk}"
        await self.listen(self.group)
        await self._catch_up()

    async def disconnect(self, code: int) -> None:
        if self._automatic:
            self._automatic.cancel()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.play:
            await self._attempt(partial(self._obey, text_data))

    async def match_changed(self, event: dict[str, Any]) -> None:
        if self.play and event["revision"] > self.play.revision:
            await self._show(plays.decode(event["play"]))

    async def _attempt(self, action: Callable[[], Awaitable[None]]) -> None:
        try:
            await action()
        except RefusedError as refusal:
            await self._refuse(refusal)
            if refusal.reason in {"stale", "finished"}:
                await self._catch_up()
        except Exception:
            logger.exception("Match %s: a message failed", self.card.match.code)
            self._thinking = None
            await self._refuse(RefusedError("failed"))

    async def _refuse(self, refusal: RefusedError) -> None:
        with translation.override(self.language):
            await self.say(notice(refusal))

    async def _obey(self, text: str | None) -> None:
        if not self.within_rate():
            raise RefusedError("too_fast")
        message = messages.parse(text)
        if message.do == "ping":
            await self.say("<!--pong-->")
        elif self.side is None:
            raise RefusedError("not_yours")
        elif message.choice:
            await self._choose(message.turn, message.choice)
            self.refund_message()  # A fast player is not a flood.
        elif message.do == "surrender":
            await self._change(service.surrender)
        elif message.do:
            await self._change(service.keep_farming, turn=message.turn, farming=message.do == "farm")
        else:
            name, _, count = (message.learn or message.buy or "").partition(":")
            spend = service.learn if message.learn else service.buy
            await self._change(spend, turn=message.turn, name=name, count=int(count))

    async def _choose(self, turn: int, choice: str | None) -> None:
        assert self.play
        if turn > self.play.open_turn:
            await self._catch_up()
        if self.play.ending or turn != self.play.open_turn:
            raise RefusedError("finished" if self.play.ending else "stale")
        thinking = self._think(self.play)
        decision = await asyncio.shield(thinking) if thinking else None
        await self._change(service.choose, turn=turn, choice=choice, bot_decision=decision)

    async def _change(self, change: Callable[..., Play], **arguments: object) -> None:
        play = await database_sync_to_async(change)(match_id=self.card.match.pk, side=self.side, **arguments)
        await self._show(play)
        hint = {"type": "match.changed", "revision": play.revision, "play": plays.encode(play)}
        await self.channel_layer.group_send(self.group, hint)

    async def _catch_up(self) -> None:
        await self._show(await database_sync_to_async(service.current_play)(self.card.match.pk))

    async def _show(self, play: Play) -> None:
        if self.play and play.revision <= self.play.revision:
            return
        self.play = play
        if html := self.screen.update(play):
            await self.say(html)
        if self.side and not play.ending:
            self._think(play)
            if self._automatic is None and self._plays_itself():
                self._automatic = asyncio.create_task(self._play_automatic_turns())

    def _think(self, play: Play) -> "asyncio.Task[Decision] | None":
        """Start the bot, if there is one, on the open turn."""
        assert self.side
        side = OPPONENT[self.side]
        if not (bot := self.card.seats[side].bot):
            return None
        if self._thinking is None or self._thinking[0] != play.open_turn:
            thought = bots.think(bot, play.state.under(self.card.patch), side, self.card.match.seed)
            self._thinking = play.open_turn, asyncio.create_task(thought)
        return self._thinking[1]

    def _plays_itself(self) -> bool:
        assert self.play
        assert self.side
        hand = self.play.hand(self.side)
        if self.play.ending or hand.choice:
            return False
        return plays.automatic_choice(self.play.state.under(self.card.patch), self.side, hand) is not None

    async def _play_automatic_turns(self) -> None:
        try:
            while self._plays_itself():
                await asyncio.sleep(AUTOMATIC_TURN_SECONDS)
                await self._attempt(self._play_automatic_turn)
        finally:
            self._automatic = None

    async def _play_automatic_turn(self) -> None:
        assert self.play
        try:
            if self._plays_itself():
                await self._choose(self.play.open_turn, None)
        except RefusedError:
            await self._catch_up()  # Another tab, or the player himself, was quicker.


def _find_card(code: str) -> Card | None:
    match = Match.objects.defer("play").filter(code=code).first()
    return Card.of(match) if match else None
