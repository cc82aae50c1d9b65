"""A bot's one socket: JSON both ways, for its challenges and all its matches."""

import asyncio
import logging
from http import HTTPStatus
from io import BytesIO
from typing import Literal

from allauth.account.adapter import get_adapter
from django.core.handlers.asgi import ASGIRequest
from pydantic import Field, ValidationError

from accounts import tokens
from matches.api.app import ROOT
from matches.api.auth import bad_token, bearer_by, require_player
from matches.api.errors import ApiError, invalid
from matches.api.playing import inbox, pace
from matches.api.playing.attendance import Attendance, attendance_at, seat_in
from matches.api.playing.bodies import Move
from matches.api.playing.positions import Position
from matches.api.playing.refusals import error_for
from matches.api.structs import encode
from matches.api.threads import in_thread
from matches.core.refusals import RefusedError
from matches.core.topics import match_topic, player_topic
from matches.play.live_match import RELOAD_SECONDS
from matches.play.messages import MAX_LENGTH
from matches.play.sockets import BANNED, SIGNED_OUT, TOO_FAST, SiteConsumer, open_sockets
from matches.runtime import bus, database

logger = logging.getLogger(__name__)

_REFUSALS_BEFORE_CLOSING = 300


class Choice(Move):
    type: Literal["choice"]
    code: str = Field(pattern=r"^[A-Za-z0-9_-]{1,12}$")


class BotSocket(SiteConsumer):
    path = f"{ROOT}socket"
    match_code = ""

    def __init__(self) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.bot_id = self.token_id = self._floods = 0
        self._following: dict[str, _Followed] = {}
        self._rooms: dict[str, str] = {}  # The topic of each, by code.
        self._challenges: set[int] = set()
        self._looking = asyncio.Lock()

    async def connect(self) -> None:
        await self.accept()  # type: ignore[no-untyped-call]
        request = ASGIRequest(self.scope | {"method": "GET"}, BytesIO())
        try:
            bearer = require_player(await bearer_by(request.META.get("HTTP_AUTHORIZATION", "")))
        except ApiError as error:
            return await self._end(error, SIGNED_OUT if error.status == HTTPStatus.UNAUTHORIZED else BANNED)
        self.user_id, self.bot_id, self.token_id = bearer.user.pk, bearer.user.pk, bearer.token_id
        if not self.admit(get_adapter().get_client_ip(request)):
            crowded = ApiError(
                HTTPStatus.TOO_MANY_REQUESTS, "too_many_sockets", "Close another socket first."
            )
            return await self._end(crowded, TOO_FAST)
        open_sockets.add(self)
        await self.tell(type="hello", nickname=bearer.user.username)
        self.listen(player_topic(self.bot_id))
        return await self.changed()

    def closed(self, *, properly: bool) -> None:
        for followed in list(self._following.values()):
            self.unfollow(followed)
        for topic in self._rooms.values():
            bus.unsubscribe(topic, self)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self not in open_sockets:
            return
        try:
            pace.count_request(self.bot_id)
        except ApiError as error:
            self._floods += 1
            is_flood = self._floods > _REFUSALS_BEFORE_CLOSING
            await (self._end(error, TOO_FAST) if is_flood else self.tell(type="error", **error.body))
            return
        self._floods = max(self._floods - 1, 0)
        try:
            # In a task, so that one match's slow opponent holds up no other match.
            bus.spawn(self._choose(_parse(text_data or bytes_data or "")))
        except ApiError as error:
            await self.tell(type="error", **error.body)

    async def changed(self) -> None:
        """Tell whatever is new among the bot's challenges and matches."""
        async with self._looking:
            is_valid, challenges, matches = await in_thread(self._look)
            if not is_valid:
                return await self.close_unauthorised()
            for gone in self._challenges - challenges.keys():
                await self.tell(type="challenge_closed", id=gone)
            for new in sorted(challenges.keys() - self._challenges):
                await self.tell(type="challenge", challenge=challenges[new])
            self._challenges = set(challenges)
            for code in dict.fromkeys([*self._rooms, *matches]):
                if code not in self._following:
                    await self._follow(code)
        return None

    async def close_unauthorised(self) -> None:
        await self._end(bad_token(), SIGNED_OUT)

    async def tell(self, **fields: object) -> None:
        await self.say(encode(fields).decode())

    def unfollow(self, followed: "_Followed") -> None:
        if self._following.pop(followed.seat.match_code, None):
            followed.seat.watchers.discard(followed.show)
            followed.seat.release(RELOAD_SECONDS)

    def _look(self) -> tuple[bool, dict[int, inbox.Challenge], list[str]]:
        both = inbox.challenges_of(self.bot_id)
        return (
            tokens.is_valid(self.token_id),
            {each.id: each for each in (*both.incoming, *both.outgoing)},
            [each.code for each in inbox.matches_of(self.bot_id).matches],
        )

    async def _follow(self, code: str) -> None:
        seat = await seat_in(code, self.bot_id)
        if isinstance(seat, Attendance):
            await seat.live.refresh()  # The choice before may have gone to another process.
        if not (seat and self in open_sockets):
            return
        if seat.setup.match.is_room:
            if code not in self._rooms:
                self._rooms[code] = topic = match_topic(seat.setup.match.pk)
                bus.subscribe(topic, self)
                bus.spawn(self.changed())  # It may have begun before this socket listened.
                await self.tell(type="room", match=seat.position())
            return
        if room_topic := self._rooms.pop(code, None):
            bus.unsubscribe(room_topic, self)
        if isinstance(seat, Attendance):
            if room_topic or not seat.live.play.ending:  # The list may be older than a result that was told.
                await self._followed(seat).show()
        elif room_topic:
            await self.tell(type="result", match=seat.position())

    def _followed(self, seat: Attendance) -> "_Followed":
        if not (followed := self._following.get(seat.match_code)):
            followed = self._following[seat.match_code] = _Followed(self, seat)
            seat.hold()
            seat.watchers.add(followed.show)
        return followed

    async def _choose(self, choice: Choice) -> None:
        try:
            seat = await attendance_at(choice.code, self.bot_id)
            if self in open_sockets:
                await self._followed(seat).choose(choice)
        except Exception as failure:
            if not isinstance(failure, ApiError):
                logger.exception("A move failed", extra={"match": choice.code})
            await self.tell(type="error", code=choice.code, turn=choice.turn, **_error_of(failure).body)

    async def _end(self, error: ApiError, code: int) -> None:
        await self.tell(type="error", **error.body)
        await self.hang_up(code)


class _Followed:
    """One match on one socket. A position that has not changed is not sent, so a secret sends nothing."""

    def __init__(self, socket: BotSocket, seat: Attendance) -> None:
        self.socket, self.seat = socket, seat
        self._told: Position | None = None
        self._answers_due = 0
        self._is_over = False

    async def show(self) -> None:
        if self._answers_due or self._is_over:
            return
        position, told = self.seat.position(), self._told
        self._told = position
        if position.result:
            await self._end(position)
        elif position != told:
            await self.socket.tell(type="turn" if told else "start", match=position)

    async def choose(self, choice: Choice) -> None:
        self._answers_due += 1
        try:
            await self.seat.choose(choice)
        except Exception:
            bus.spawn(self.show())  # After the error, whatever happened meanwhile.
            raise
        finally:
            self._answers_due -= 1
        self._told = position = self.seat.position()
        await self.socket.tell(type="stored", turn=choice.turn, match=position)
        if position.result and not self._is_over:
            await self._end(position)

    async def _end(self, position: Position) -> None:
        self._is_over = True
        self.socket.unfollow(self)
        await self.socket.tell(type="result", match=position)


def _error_of(failure: Exception) -> ApiError:
    if isinstance(failure, ApiError):
        return failure
    return error_for(RefusedError("unavailable" if isinstance(failure, database.UNAVAILABLE) else "failed"))


def _parse(text: str | bytes) -> Choice:
    if len(text) > MAX_LENGTH:
        message = f"A message may have {MAX_LENGTH} characters."
        raise ApiError(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "too_large", message)
    try:
        return Choice.model_validate_json(text)
    except ValidationError as error:
        faults = {".".join(map(str, each["loc"])) or "message": each["msg"] for each in error.errors()}
        raise invalid(faults) from error


async def catch_up_bot_sockets() -> None:
    """For news that was lost, a revocation's too, and for challenges, which expire without any."""
    sockets = [each for each in open_sockets if isinstance(each, BotSocket)]
    await bus.tell(sockets, lambda socket: socket.changed())
