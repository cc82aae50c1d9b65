"""Who may read and write which chat.

A party and an invitation each have two: the inner one, and one for spectators who may have found a match in
a public list. Nobody is in both, so a stranger's words reach no player.
"""

from dataclasses import dataclass
from enum import StrEnum

from django.utils.crypto import salted_hmac

from matches.chat.models import Message
from matches.core.models import Match
from matches.runtime import bus, sql
from matches.runtime.handlers import Handler

ORIGINS_WITH_CHAT = (Match.Origin.INVITATION, Match.Origin.PARTY)
_SPECTATORS = ".spectators"


@dataclass(frozen=True)
class PartyPeople:
    """`members` includes a host who does not play."""

    members: frozenset[int]
    removed: frozenset[int]
    is_over: bool
    host: int | None


# By a party's code. None if there is no such party.
party_people = Handler[[str], PartyPeople | None]()
# By a party's code, who asks, and whom to remove. It may raise `RefusedError`.
remove_from_party = Handler[[str, int, int], None]()


class Place(StrEnum):
    INSIDE = "inside"
    SPECTATORS = "spectators"
    # Took the seat of a listed room, and may ask to be let in.
    STRANGER = "stranger"
    REMOVED = "removed"


@dataclass(frozen=True)
class Chat:
    origin_code: str
    is_party: bool

    def conversation(self, place: Place) -> str | None:
        return {Place.INSIDE: self.origin_code, Place.SPECTATORS: self.origin_code + _SPECTATORS}.get(place)

    @property
    def conversations(self) -> tuple[str, str]:
        return self.origin_code, self.origin_code + _SPECTATORS

    @property
    def link_proof(self) -> str:
        """Given to a browser that came by the link, which keeps even a visitor inside in later matches."""
        return _digest("link", self.origin_code)

    def public_name(self, place: Place) -> str:
        """Tells a browser's drafts apart without giving away a party's code."""
        return _digest(place, self.origin_code)


@dataclass(frozen=True)
class People:
    """While `is_link_only`, an invitation's first room is in no list, so whoever is there has the link."""

    inside: frozenset[int] = frozenset()
    players: frozenset[int] = frozenset()
    removed: frozenset[int] = frozenset()
    is_link_only: bool = False
    host: int | None = None

    def place_of(self, user_id: int | None, *, has_link: bool) -> Place:
        if user_id in self.removed:
            return Place.REMOVED
        if has_link or self.is_link_only or user_id in self.inside:
            return Place.INSIDE
        return Place.STRANGER if user_id in self.players else Place.SPECTATORS


def find_chat(code: str) -> Chat | None:
    """By a match's code or a party's."""
    for origin, origin_code in sql.execute(
        "SELECT origin, origin_code FROM matches_match WHERE code = %s", code
    ):
        return Chat(origin_code, origin == Match.Origin.PARTY) if origin in ORIGINS_WITH_CHAT else None
    return Chat(code, is_party=True) if party_people(code) else None


def is_invitation_to_party(code: str) -> bool:
    """The address of a party that is over is shared as its result, so it lets nobody new into the chat."""
    party = party_people(code)
    return party is not None and not party.is_over


def read_people(chat: Chat) -> People:
    if chat.is_party:
        if not (party := party_people(chat.origin_code)):
            return People()
        return People(party.members, removed=party.removed, host=None if party.is_over else party.host)
    seats = sql.execute(
        """SELECT player_id, side, listed, status FROM matches_match
        JOIN matches_seat ON match_id = matches_match.id WHERE code = %s AND player_id IS NOT NULL""",
        chat.origin_code,
    )
    # Whoever has spoken inside, or was let in, is inside on their other devices too.
    known = sql.execute(
        "SELECT DISTINCT author_id FROM chat_message WHERE conversation = %s AND kind <> %s",
        chat.origin_code,
        Message.Kind.REQUEST.value,
    )
    invited = [player for player, side, listed, _ in seats if side == "blue" or not listed]
    rooms = {Match.Status.WAITING, Match.Status.READY}
    return People(
        inside=frozenset([*invited, *(author for (author,) in known)]),
        players=frozenset(player for player, *_ in seats),
        is_link_only=any(status in rooms and not listed for *_, listed, status in seats),
    )


def chat_topic(origin_code: str) -> str:
    return f"chat.{origin_code}"


def announce_chat(conversation: str) -> None:
    """After a change to a chat's messages, or to who belongs in it. An `origin_code` will do."""
    bus.announce(chat_topic(conversation.removesuffix(_SPECTATORS)))


def _digest(purpose: str, origin_code: str) -> str:
    return salted_hmac(f"chat.{purpose}", origin_code, algorithm="sha256").hexdigest()[:24]
