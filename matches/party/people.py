"""What becomes of a person's parties when they sign in, are banned, or delete their account."""

from django.db.models import Q
from django.utils.html import format_html
from django.utils.translation import gettext

from accounts.models import User
from accounts.signals import AdoptionRefusedError
from matches import service
from matches.chat.access import announce_chat
from matches.party.commands import locked, make_host, take_out
from matches.party.models import OPEN, Member, Party, Prediction
from matches.party.planning import plan
from matches.party.state import PartyState
from matches.runtime import db_clock

_STAYING = (Member.Status.PLAYING, Member.Status.WATCHING)


@service.seating()
def leave_all(player_id: int) -> None:
    """Their parties pass to the owner, or else to whoever has been there longest."""
    for party_id in _parties_of(player_id, party__status__in=OPEN):
        with locked(party_id, stopping=Q(blue__player=player_id) | Q(red__player=player_id)) as party:
            if player_id in {party.host_id, party.owner_id}:
                _find_host(party, player_id)
            if member := party.members.filter(player=player_id, status__in=_STAYING).first():
                take_out(party, member, Member.Status.WITHDRAWN)


@service.seating()
def adopt(guest: User, user: User) -> None:
    taken = Prediction.objects.filter(player=user).values("pairing")
    plays = Q(pairing__blue__player=user) | Q(pairing__red__player=user)
    Prediction.objects.filter(player=guest).exclude(pairing__in=taken).exclude(plays).update(player=user)
    Party.objects.filter(titled_by=guest).update(titled_by=user)
    for party_id in _parties_of(guest.pk):
        with locked(party_id) as party:
            if party.host_id == guest.pk:
                party.host = user
            if party.owner_id == guest.pk:
                party.owner = user
            state = PartyState.of(party)
            kept, other = state.member_of(guest.pk), state.member_of(user.pk)
            assert kept
            if other:
                kept = _merge(state, kept, other)
            kept.player = user
            kept.save()
            plan(party)
            announce_chat(party.code)
    Prediction.objects.filter(plays, player=user, pairing__party__status__in=OPEN).delete()


def _parties_of(player_id: int, **filters: object) -> list[int]:
    return sorted(Member.objects.filter(player=player_id, **filters).values_list("party", flat=True))


def _find_host(party: Party, leaver_id: int) -> None:
    heirs = party.members.filter(player__is_active=True, player__is_bot=False).exclude(
        status=Member.Status.REMOVED
    )
    ranking = sorted(
        heirs.exclude(player=leaver_id),
        key=lambda each: (
            each.player_id not in {party.host_id, party.owner_id},
            not each.is_playing,
            each.pk,
        ),
    )
    party.owner_id = ranking[0].player_id if ranking else None
    make_host(party, party.owner_id)
    if not ranking and party.status == Party.Status.GATHERING:
        party.status, party.finished_at = Party.Status.CANCELLED, db_clock.now()


def _merge(state: PartyState, guests: Member, accounts: Member) -> Member:
    """Return the one that is kept. The other's results stay in the standings, as a deleted player's."""
    party = state.party

    def is_in(member: Member) -> bool:
        is_running = party.status == Party.Status.RUNNING
        return is_running and member.is_playing and member.pk not in state.eliminated

    if is_in(guests) and is_in(accounts):
        reason = gettext("That account is playing in this party too. Withdraw from it, then sign in.")
        link = party.get_absolute_url(), gettext("Go to the party")
        raise AdoptionRefusedError(format_html('{} <a href="{}">{}</a>', reason, *link))
    dropped, kept = sorted(
        (accounts, guests),
        key=lambda each: (is_in(each), each == state.winner, each.seed is not None, each.is_playing),
    )
    # Signing in is no way round a removal, and a seat that is in play is not lost to it.
    if dropped.status == Member.Status.REMOVED and not is_in(kept) and not party.is_over:
        kept.status = Member.Status.REMOVED
    if dropped.seed is None:
        dropped.delete()
    else:
        dropped.player = None
        dropped.status = Member.Status.WITHDRAWN if dropped.is_playing else dropped.status
        dropped.save()
    return kept
