"""What people do to a party. Each function is one transaction, or raises `RefusedError` and changes nothing.

`by` is whoever asks. A repeat of a request that succeeded does no harm.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from random import SystemRandom

from django.db.models import Q
from msgspec import Struct

from accounts.blocks import has_blocked
from accounts.models import User
from matches import service
from matches.chat.access import announce_chat
from matches.core import clock, series
from matches.core.models import Match
from matches.core.patches import current_patch
from matches.core.refusals import RefusedError
from matches.party.changes import changing, decide
from matches.party.models import LIVE, TITLE_LENGTH, Member, Pairing, Party
from matches.party.planning import plan
from matches.party.state import PartyState
from matches.party.systems import SYSTEMS, Knockout
from matches.runtime import db_clock
from matches.service.seats import offered_format

_FIRST_PAUSE_SECONDS = 5


class Terms(Struct, frozen=True):
    """No `format` means the featured one. A `length` that the system does not offer means its default."""

    system: str = Party.System.KNOCKOUT
    format: str = ""
    turn_seconds: int = clock.DEFAULT_TURN_SECONDS
    best_of: int = 1
    length: int = 0
    title: str = ""
    allows_bots: bool = False


@service.seating()
def create(*, host: User, terms: Terms | None = None, plays: bool = True) -> Party:
    party = Party(owner=host, host=host, host_seen_at=db_clock.now())
    _set_terms(party, terms or Terms())
    party.save()
    status = Member.Status.PLAYING if plays else Member.Status.WATCHING
    Member.objects.create(party=party, player=host, status=status)
    return party


def configure(*, party_id: int, by: User, terms: Terms) -> None:
    """Bots that have joined leave when they are no longer allowed."""
    with _hosting(party_id, by, Party.Status.GATHERING) as party:
        _set_terms(party, terms)
        if not party.allows_bots:
            for member in party.members.filter(player__is_bot=True, status=Member.Status.PLAYING):
                take_out(party, member, Member.Status.WITHDRAWN)


def join(*, party_id: int, player: User) -> Member:
    """Also to come back after a withdrawal, and for a host who only ran the party to play."""
    with _open(party_id) as party:
        state = PartyState.of(party)
        member = state.member_of(player.pk)
        if member and member.is_playing:
            return member
        if reason := state.refusal_to_join(member):
            raise RefusedError(reason)
        if player.is_bot and not party.allows_bots:
            raise RefusedError("party_no_bots")
        hosts, comers = {party.host_id, party.owner_id}, {player.pk, player.owner_id} - {None}
        if any(has_blocked(host_id, comer_id) for host_id in hosts for comer_id in comers):
            raise RefusedError("party_shut_out")
        member = member or Member(party=party, player=player)
        member.status, member.since = Member.Status.PLAYING, state.event.round
        if party.started_at and member.seed is None:
            member.seed = len(state.entrants) + 1
        member.save()
        announce_chat(party.code)
        plan(party)
    return member


def leave(*, party_id: int, player: User) -> None:
    """After the start it is a withdrawal, which forfeits a match in play. A host stays the host."""
    with _open(party_id, stopping=Q(blue__player=player) | Q(red__player=player)) as party:
        if member := party.members.filter(player=player, status=Member.Status.PLAYING).first():
            take_out(party, member, Member.Status.WITHDRAWN)


def remove(*, party_id: int, by: User, member_id: int) -> None:
    """For good: the player cannot join again."""
    with _hosting(party_id, by, stopping=Q(blue=member_id) | Q(red=member_id)) as party:
        member = _member(party, member_id)
        if member.player_id and member.player_id in {party.host_id, party.owner_id}:
            raise RefusedError("party_not_removable")
        take_out(party, member, Member.Status.REMOVED)


def shut_out(*, party_id: int, by: User, player_id: int) -> None:
    """Remove somebody who only chats. A member is removed from the list, which warns of the forfeit."""
    with _hosting(party_id, by) as party:
        if player_id in {party.host_id, party.owner_id}:
            raise RefusedError("party_not_removable")
        removed = {"status": Member.Status.REMOVED}
        member, _is_new = party.members.get_or_create(player_id=player_id, defaults=removed)
        if member.status != Member.Status.REMOVED:
            raise RefusedError("party_is_member")
        announce_chat(party.code)


def remove_title(*, party_id: int, title: str) -> None:
    """Unless it has been changed meanwhile."""
    with locked(party_id) as party:
        if party.title == title:
            party.title, party.titled_by = "", None


def begin(*, party_id: int, by: User) -> None:
    with _hosting(party_id, by, Party.Status.GATHERING) as party:
        players = list(party.members.filter(status=Member.Status.PLAYING))
        if len(players) <= 1:
            raise RefusedError("party_too_few")
        SystemRandom().shuffle(players)
        for seed, member in enumerate(players, 1):
            member.seed = seed
        Member.objects.bulk_update(players, ["seed"])
        party.status, party.started_at = Party.Status.RUNNING, db_clock.now()
        plan(party, _FIRST_PAUSE_SECONDS)


def settle(*, party_id: int, by: User, pairing_id: int, winner_id: int | None) -> None:
    """Give a pairing to that member, or call it a draw. Its match, if one is in play, is aborted."""
    with _hosting(party_id, by, Party.Status.RUNNING, stopping=Q(pk=pairing_id)) as party:
        state = PartyState.of(party)
        row = next((each for each in state.pairings if each.id == pairing_id), None)
        if row is None or winner_id not in {row.blue, row.red, None}:
            raise RefusedError("party_not_member")
        if winner_id is None and not state.system.allows_draws:
            raise RefusedError("party_no_draws")
        outcome = Pairing.Outcome.SETTLED if winner_id else Pairing.Outcome.DRAW
        if row.is_done and row.winner == winner_id and (winner_id or row.outcome == outcome):
            return
        if not state.may_settle(row):
            raise RefusedError("party_too_late")
        Pairing.objects.filter(pk__in=[later.id for later in state.dependents(row)]).delete()
        decide(pairing := Pairing.objects.get(pk=pairing_id), outcome, winner_id)
        pairing.save()
        _abort_matches([pairing])
        plan(party)


def hand_over(*, party_id: int, by: User, member_id: int) -> None:
    with _hosting(party_id, by) as party:
        member = _member(party, member_id)
        if not (member.player and member.player.is_active) or member.status == Member.Status.REMOVED:
            raise RefusedError("party_not_member")
        if member.player.is_bot:
            raise RefusedError("party_bot_as_host")
        if party.owner_id == by.pk:
            party.owner = member.player
        make_host(party, member.player_id)


def take_over(*, party_id: int, by: User) -> None:
    """A member stands in for a host who is away. The owner may take the party back at any time."""
    with _open(party_id) as party:
        if not party.members.filter(player=by).exclude(status=Member.Status.REMOVED).exists():
            raise RefusedError("party_not_member")
        if not (party.host_is_away or by.pk in {party.owner_id, party.host_id}):
            raise RefusedError("party_host_here")
        make_host(party, by.pk)


def finish(*, party_id: int, by: User) -> None:
    """Pair nobody more. The party ends by its standings once the matches in play have."""
    with _hosting(party_id, by, Party.Status.RUNNING) as party:
        if isinstance(SYSTEMS[party.system], Knockout):
            raise RefusedError("party_needs_final")
        party.is_closing = True
        plan(party)


def cancel(*, party_id: int, by: User) -> None:
    """End the party without a winner, and abort its matches."""
    with _hosting(party_id, by, stopping=Q()) as party:
        party.status, party.finished_at, party.is_due = Party.Status.CANCELLED, db_clock.now(), False
        unfinished = party.pairings.exclude(status=Pairing.Status.DONE)
        live = [pairing for pairing in unfinished if pairing.is_live]
        unfinished.delete()
        _abort_matches(live)


def make_host(party: Party, player_id: int | None) -> None:
    if player_id != party.host_id:
        announce_chat(party.code)
    party.host_id, party.host_seen_at, party.host_is_away = player_id, db_clock.now(), False


def take_out(party: Party, member: Member, status: str) -> None:
    """Under `locked`, `stopping` the member's pairing."""
    announce_chat(party.code)
    if member.seed is None and status != Member.Status.REMOVED:
        if not member.player_id or member.player_id not in {party.host_id, party.owner_id}:
            member.delete()
            return
        status = Member.Status.WATCHING
    member.status = status
    member.save()
    if pairing := party.pairings.filter(Q(blue=member) | Q(red=member), status__in=LIVE).first():
        other_id = pairing.red_id if pairing.blue_id == member.pk else pairing.blue_id
        decide(pairing, Pairing.Outcome.WALKOVER, other_id)
        pairing.save()
        if member.player_id:
            service.leave(player_id=member.player_id)
    plan(party)


@contextmanager
def locked(party_id: int, stopping: Q | None = None) -> Iterator[Party]:
    """`stopping` picks the pairings whose matches may be ended, which have to be locked first."""
    with service.seating():
        if stopping is not None:
            live = Pairing.objects.filter(stopping, party=party_id, status__in=LIVE)
            matches = Match.objects.filter(code__in=list(live.values_list("match_code", flat=True)))
            list(matches.select_for_update().order_by("pk").values_list("pk"))
        with changing(party_id) as party:
            yield party


@contextmanager
def _open(party_id: int, stopping: Q | None = None) -> Iterator[Party]:
    with locked(party_id, stopping) as party:
        if party.is_over:
            raise RefusedError("party_over")
        yield party


@contextmanager
def _hosting(party_id: int, by: User, status: str = "", stopping: Q | None = None) -> Iterator[Party]:
    with _open(party_id, stopping) as party:
        if party.host_id != by.pk:
            raise RefusedError("party_not_host")
        if status and party.status != status:
            raise RefusedError("party_begun" if party.started_at else "party_not_begun")
        make_host(party, by.pk)
        yield party


def _abort_matches(pairings: list[Pairing]) -> None:
    """Once the pairings are decided or gone, so that the endings find nothing left to decide."""
    codes = [pairing.match_code for pairing in pairings]
    for match in Match.objects.filter(code__in=codes).exclude(status=Match.Status.FINISHED).only("pk"):
        service.abort(match_id=match.pk)


def _member(party: Party, member_id: int) -> Member:
    if member := party.members.filter(pk=member_id).first():
        return member
    raise RefusedError("party_not_member")


def _set_terms(party: Party, terms: Terms) -> None:
    balance = current_patch().balance
    if not (
        terms.system in SYSTEMS
        and terms.format in {"", *balance.formats}
        and terms.turn_seconds in clock.TURN_SECONDS_OFFERED
        and terms.best_of in series.BEST_OF_OFFERED
        and len(terms.title) <= TITLE_LENGTH
    ):
        raise RefusedError("party_bad_terms")
    if terms.title != party.title:
        party.titled_by_id = party.host_id if terms.title else None
    party.system, party.format, party.title = terms.system, offered_format(balance, terms.format), terms.title
    party.turn_seconds, party.best_of, party.allows_bots = (
        terms.turn_seconds,
        terms.best_of,
        terms.allows_bots,
    )
    party.length = terms.length if terms.length in SYSTEMS[terms.system].lengths else 0
