"""What each socket is sent of a chat."""

from dataclasses import dataclass, field
from typing import Protocol

import msgspec
from django.utils import translation

from matches.chat.access import Chat, Place
from matches.chat.models import Message
from matches.chat.snapshot import Line, Snapshot


@dataclass(eq=False)
class View:
    """What a socket has been shown: lines with their authors' names. Sockets that see the same share one."""

    place: Place
    has_asked: bool = False
    is_host: bool = False
    lines: dict[int, tuple[Line, str]] = field(default_factory=dict)


class Reader(Protocol):
    user_id: int | None
    language: str
    has_link: bool
    view: View | None

    async def say(self, html: str) -> None: ...


class Drawing:
    """Makes each different view of a snapshot once, and each step between two views."""

    def __init__(self, chat: Chat, snapshot: Snapshot) -> None:
        self._chat, self._snapshot = chat, snapshot
        inner = snapshot.lines.get(chat.origin_code, ())
        self._asking = {line.author for line in inner if line.kind == Message.Kind.REQUEST}
        self._names: dict[str, dict[int, str]] = {}
        self._views: dict[tuple[Place, bool, bool, str, frozenset[int]], View] = {}
        self._frames: dict[tuple[View | None, View], str] = {}

    def advance(self, reader: Reader) -> str:
        """Move the reader on to this snapshot, and return what to send, if anything."""
        place = self._snapshot.people.place_of(reader.user_id, has_link=reader.has_link)
        reader.has_link = place == Place.INSIDE
        has_asked = not reader.has_link and reader.user_id in self._asking
        is_host = reader.user_id is not None and reader.user_id == self._snapshot.people.host
        key = place, has_asked, is_host, reader.language, self._snapshot.hidden_from(reader.user_id)
        if key not in self._views:
            self._views[key] = self._view(*key)
        step = reader.view, self._views[key]
        if step not in self._frames:
            self._frames[step] = self._frame(*step)
        reader.view = step[1]
        return self._frames[step]

    def _view(
        self, place: Place, has_asked: bool, is_host: bool, language: str, hidden: frozenset[int]
    ) -> View:
        lines = self._snapshot.lines.get(self._chat.conversation(place) or "", ())
        if (names := self._names.get(language)) is None:
            with translation.override(language):
                names = {pk: author.display_name for pk, author in self._snapshot.authors.items()}
            self._names[language] = names
        shown = {line.id: (line, names[line.author]) for line in lines if line.author not in hidden}
        return View(place, has_asked, is_host, shown)

    def _frame(self, old: View | None, new: View) -> str:
        frame: dict[str, object] = {}
        if old is None or (old.place, old.has_asked, old.is_host) != (new.place, new.has_asked, new.is_host):
            old, chat = View(new.place), self._chat
            is_outside = new.place in {Place.SPECTATORS, Place.STRANGER}
            frame["chat"] = {
                "name": chat.public_name(new.place),
                "place": new.place,
                "proof": chat.link_proof if new.place == Place.INSIDE else None,
                "may_ask": is_outside and not chat.is_party and not new.has_asked,
                "has_asked": new.has_asked,
                "may_remove": new.is_host,
            }
        if changed := [shown for pk, shown in new.lines.items() if old.lines.get(pk) != shown]:
            frame["lines"] = [line._asdict() | {"name": name} for line, name in changed]
        if gone := old.lines.keys() - new.lines.keys():
            frame["gone"] = sorted(gone)
        return msgspec.json.encode(frame).decode() if frame else ""
