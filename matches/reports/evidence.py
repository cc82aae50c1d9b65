"""What can be reported, by whom, and what is copied of it."""

import zlib
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import msgspec
from django.core import signing
from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from msgspec import Struct

from accounts.abuse import mask
from accounts.models import User
from matches.chat.models import Message
from matches.core import records
from matches.core.models import Match, Seat
from matches.core.setup import match_or_404
from matches.reports.models import Report
from matches.screen.names import seat_name

LINES_BEFORE, LINES_AFTER, LINES_OF_A_MATCH = 10, 5, 30
_LAST_TURNS = 100


class Line(Struct, frozen=True):
    at: datetime
    name: str
    text: str
    by_accused: bool
    is_reported: bool


class MatchFacts(Struct, frozen=True):
    """`timeouts` are the reported player's, in the last hundred turns. No choice is copied."""

    names: list[str]
    rated: bool
    turns: int
    timeouts: int
    winner: str
    reason: str


class Evidence(Struct, frozen=True, omit_defaults=True):
    lines: list[Line] = []
    match: MatchFacts | None = None
    title: str = ""

    @classmethod
    def of(cls, report: Report) -> "Evidence":
        return msgspec.convert(report.evidence, cls)


@dataclass(frozen=True)
class Subject:
    kind: Report.Kind
    key: str
    player: User
    message: Message | None = None
    seat: Seat | None = None
    title: str = ""

    @property
    def quote(self) -> str:
        return mask(self.message.text) if self.message else self.title

    def copy_evidence(self) -> Any:  # noqa: ANN401 (JSON)
        if self.title:
            return msgspec.to_builtins(Evidence(title=self.title))
        if self.seat:
            return msgspec.to_builtins(Evidence(self._lines(_said_in(self.seat.match)), _facts(self.seat)))
        return msgspec.to_builtins(Evidence(self._lines(_said_around(self.message) if self.message else [])))

    def _lines(self, messages: list[Message]) -> list[Line]:
        return [
            Line(
                each.created_at, str(each.author), each.text, each.author == self.player, each == self.message
            )
            for each in messages
        ]


def name_token(player_id: int) -> str:
    """A page that shows a name hands this out, so that nobody reads guests' names by counting upwards."""
    return _signer().sign(str(player_id))


def name_subject(token: str) -> Subject:
    try:
        player = get_object_or_404(User, pk=int(_signer().unsign(token)))
    except signing.BadSignature:
        raise Http404 from None
    return Subject(Report.Kind.NAME, chosen_name(player), player)


def message_subject(code: str) -> Subject:
    """Only a message's readers have its code."""
    message = get_object_or_404(_said(), code=code)
    return Subject(Report.Kind.MESSAGE, code, message.author, message=message)


def match_subject(code: str, reporter_id: int | None) -> Subject:
    """A player reports the person whom they played."""
    seats = [seat for seat in match_or_404(code).read_seats() if seat.player]
    others = [seat for seat in seats if seat.player_id != reporter_id]
    if len(seats) - len(others) != 1 or not others or not others[0].player:
        raise Http404
    return Subject(Report.Kind.MATCH, code, others[0].player, seat=others[0])


def title_subject(party_code: str, title: str, author: User) -> Subject:
    """A party's next title is another thing to report."""
    return Subject(Report.Kind.TITLE, f"{party_code}.{zlib.crc32(title.encode()):x}", author, title=title)


def chosen_name(player: User) -> str:
    """Empty if the player is shown under a name that the site gave them."""
    if player.is_guest:
        return player.guest_name
    return "" if player.must_rename else player.username


def _signer() -> signing.Signer:
    return signing.Signer(salt="report-name", sep=".")


def _said() -> QuerySet[Message]:
    return Message.objects.filter(kind=Message.Kind.SAID).select_related("author")


def _said_around(message: Message) -> list[Message]:
    chat = _said().filter(conversation=message.conversation)
    before = chat.filter(pk__lt=message.pk).order_by("-pk")[:LINES_BEFORE]
    return [*list(before)[::-1], message, *chat.filter(pk__gt=message.pk).order_by("pk")[:LINES_AFTER]]


def _said_in(match: Match) -> list[Message]:
    chat = _said().filter(conversation=match.origin_code, author__in=match.seats.values("player"))
    return list(chat.order_by("-pk")[:LINES_OF_A_MATCH])[::-1]


def _facts(accused: Seat) -> MatchFacts:
    match = accused.match
    names = {seat.side: seat_name(seat) for seat in match.read_seats()}
    turns = records.read(match.pk, max(0, match.turns_played - _LAST_TURNS + 1))
    timeouts = sum(accused.side in turn.late for turn in turns)
    winner = names.get(match.winner, "")
    return MatchFacts(list(names.values()), match.rated, match.turns_played, timeouts, winner, match.reason)
