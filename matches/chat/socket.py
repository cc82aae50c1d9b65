"""A chat's socket. docs/chat.md lists its messages."""

import secrets
from collections.abc import Callable
from functools import partial
from typing import Annotated, TypeVar
from urllib.parse import parse_qs

import msgspec
from channels.db import database_sync_to_async
from django.utils import translation
from msgspec import Meta, Struct

from matches.chat import audience, posting
from matches.chat.access import find_chat, is_invitation_to_party
from matches.chat.drawing import View
from matches.chat.posting import ChatRefusedError, Speaker
from matches.core.refusals import RefusedError
from matches.play.messages import MAX_LENGTH
from matches.play.sockets import NOT_FOUND, SiteConsumer
from matches.runtime import database

T = TypeVar("T")
_LineId = Annotated[int, Meta(ge=1, lt=2**63 - 1)]


class _Action(Struct, frozen=True, tag_field="do"):
    """The answer repeats `id`."""

    id: Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{8,32}\Z")]


class _Say(_Action, frozen=True, tag="say"):
    text: str


class _Ask(_Action, frozen=True, tag="ask"):
    pass


class _Admit(_Action, frozen=True, tag="admit"):
    line: _LineId


class _Block(_Action, frozen=True, tag="block"):
    line: _LineId


class _Remove(_Action, frozen=True, tag="remove"):
    line: _LineId


_decoder = msgspec.json.Decoder(_Say | _Ask | _Admit | _Block | _Remove)


class ChatConsumer(SiteConsumer):
    has_link = False
    view: View | None = None
    _audience: audience.Audience | None = None

    async def opened(self) -> None:
        if not (chat := await database.read(partial(find_chat, self.match_code))):
            await self.hang_up(NOT_FOUND)
            return
        proofs = parse_qs(self.scope["query_string"].decode("latin-1")).get("proof", [])
        has_proof = any(secrets.compare_digest(each.encode(), chat.link_proof.encode()) for each in proofs)
        self.has_link = has_proof or (
            chat.is_party and await database.read(partial(is_invitation_to_party, self.match_code))
        )
        await self._tell(me=self.user_id)
        self._audience = audience.join(chat, self)

    def closed(self, *, properly: bool) -> None:
        if self._audience:
            audience.leave(self._audience, self)

    async def took(self, text: str) -> bool:
        if len(text) > MAX_LENGTH:
            return False
        try:
            action = _decoder.decode(text)
        except (msgspec.DecodeError, RecursionError):
            return False
        try:
            await self._carry_out(action)
        except ChatRefusedError as refusal:
            await self._tell(refused=action.id, reason=refusal.reason, words=refusal.words)
        except database.UNAVAILABLE:
            words = self._in_language(
                lambda: translation.gettext("That could not be saved. Please try again.")
            )
            await self._tell(refused=action.id, reason="unavailable", words=words)
        else:
            await self._tell(done=action.id)
        return True

    async def _carry_out(self, action: _Action) -> None:
        if not (self._audience and self.user_id):
            raise RefusedError("illegal")
        speaker = Speaker(self._audience.chat, self.user_id, self.has_link)
        if isinstance(action, _Admit):
            await database.write(partial(self._in_language, partial(posting.admit, speaker, action.line)))
        elif isinstance(action, _Block | _Remove):
            act = posting.block if isinstance(action, _Block) else posting.remove
            # Not on the writer, because both take the seating lock.
            await database_sync_to_async(self._in_language)(partial(act, speaker, action.line))
        else:
            check = (
                partial(posting.draft, speaker, action.id, action.text)
                if isinstance(action, _Say)
                else partial(posting.draft_request, speaker)
            )
            # Refusals stay off the writer, which live turns wait for.
            if message := await database.read(partial(self._in_language, check)):
                await database.write(partial(self._in_language, partial(posting.store, message)))

    def _in_language(self, job: Callable[[], T]) -> T:
        with translation.override(self.language):
            return job()

    async def _tell(self, **fields: object) -> None:
        await self.say(msgspec.json.encode(fields).decode())
