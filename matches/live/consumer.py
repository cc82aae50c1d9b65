"""The socket of one page that shows one match."""

import asyncio
import logging
import time

from channels.db import database_sync_to_async
from django.contrib.auth.models import AnonymousUser

from accounts import rows
from accounts.blocks import are_kept_apart
from accounts.models import User
from engine import OPPONENT, Side
from matches import service
from matches.emotes import EMOTES, SECONDS_BETWEEN_EMOTES
from matches.live import hub
from matches.live.hub import Nudge
from matches.live.live_match import LiveMatch
from matches.live.messages import Message
from matches.live.metrics import TURN_SECONDS
from matches.live.sockets import NOT_FOUND, MatchWatcher
from matches.models import Match, Seat
from matches.refusals import RefusedError
from matches.screen import Screen, live_screen
from matches.screen.fragments import go_to, render_cached
from matches.screen.stage import Sequel
from matches.state.card import Card
from matches.state.play import Play

logger = logging.getLogger(__name__)

# The page gives a socket up after 4 s without an answer.
_SLOW_SECONDS = 2


class MatchConsumer(MatchWatcher):
    card: Card
    side: Side | None
    screen: Screen
    play: Play
    live: LiveMatch
    _emoted_at = 0.0
    _slow: asyncio.TimerHandle
    _has_said_slow = False

    async def opened(self) -> None:
        card = await database_sync_to_async(_find_card)(self.match_code, self.scope["user"])
        if card is None:
            await self.hang_up(NOT_FOUND)
            return
        self.card, self.side = card, card.side_of(self.user_id)
        self.screen = live_screen(card, self.side, self.language)
        self.live, self.match_id = await LiveMatch.join(card, self), card.match.pk
        await self.show()

    def closed(self, *, properly: bool) -> None:
        if self.match_id:
            self.live.leave(self, may_be_reloading=properly)

    async def show(self) -> None:
        if self.live.play.trial and self.live.play.ending:
            self.screen.sequel = await database_sync_to_async(Sequel.of)(self.match_id)
        if (play := self.live.play).revision > self.revision:
            self.play, self.revision = play, play.revision
            if html := self.draw(play):
                await self.say(html)

    async def show_emote(self, side: Side, emote: str, *, is_muted: bool) -> None:
        if not (is_muted and self.side == OPPONENT[side]):
            await self.say(self.screen.emote(side, emote))

    async def reload(self) -> None:
        await self.say(go_to(self.card.match.get_absolute_url()))

    def draw(self, play: Play) -> str:
        """The debug overlay's socket times this."""
        return self.screen.update(play)

    def pong(self) -> str:
        return self.screen.clock(self.play)

    async def obey(self, message: Message) -> None:
        if self.side is None:
            raise RefusedError("not_yours")
        started, turn = time.perf_counter(), self.play.open_turn
        self._slow = asyncio.get_running_loop().call_later(_SLOW_SECONDS, self._say_slow)
        try:
            await self._carry_out(message, self.side)
        except RefusedError:
            raise
        except Exception as error:
            logger.exception("A move failed")
            raise RefusedError("failed") from error
        finally:
            self._slow.cancel()
            await self.show()
            if self._has_said_slow:
                self._has_said_slow = False
                await self.say(render_cached(self.language, "parts/story.html#saved"))
        if message.choice and self.play.open_turn > turn:
            TURN_SECONDS.observe(time.perf_counter() - started)
            self.refund_message()  # A fast player is not a flood.

    async def _carry_out(self, message: Message, side: Side) -> None:
        if message.choice:
            await self.live.choose(side, message.turn, message.choice)
        elif message.emote:
            await self._emote(side, message.emote)
        elif message.do == "rematch":
            play = await database_sync_to_async(service.offer_rematch)(match_id=self.match_id, side=side)
            await self.live.hear(Nudge(self.live.topic, play))
        else:
            await self.live.submit(message.command(side))

    async def _emote(self, side: Side, emote: str) -> None:
        """The sender sees it either way, so that it gives no block away."""
        if emote not in EMOTES or self.card.seats[OPPONENT[side]].bot:
            raise RefusedError("illegal")
        if time.monotonic() - self._emoted_at < SECONDS_BETWEEN_EMOTES:
            raise RefusedError("emote_too_soon")
        self._emoted_at = time.monotonic()
        # Read afresh, because a guest's seat passes to the account that they sign in to.
        players = [seat.player_id async for seat in Seat.objects.filter(match=self.match_id)]
        is_muted = await database_sync_to_async(are_kept_apart)(*players)
        hub.publish(Nudge(self.live.topic, emote=(side, emote), is_muted=is_muted))

    def _say_slow(self) -> None:
        self._has_said_slow = True
        hub.spawn(self.say(render_cached(self.language, "parts/story.html#slow")))
        self._slow = asyncio.get_running_loop().call_later(_SLOW_SECONDS, self._say_slow)


def _find_card(code: str, user: User | AnonymousUser) -> Card | None:
    match = rows.first(Match, "code = %s AND play IS NOT NULL", code, without="play")
    card = Card.of(match) if match else None
    return None if card and card.would_spoil(user) else card
