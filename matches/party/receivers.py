"""How parties hear of their matches and of accounts, and what they answer to lower floors."""

from django.db.models import Exists, OuterRef
from django.db.models.signals import post_save, pre_delete
from django.dispatch import receiver

from accounts import rows
from accounts.models import User
from accounts.signals import guest_adopted
from matches import service
from matches.chat.access import PartyPeople, party_people, remove_from_party
from matches.core.models import Match
from matches.core.parties import PartyLink, party_of
from matches.core.refusals import RefusedError
from matches.core.state import MatchState
from matches.party import commands, director, people, results, upkeep
from matches.party.models import Member, Party
from matches.party.words import title_of
from matches.reports.deciding import title_upheld
from matches.service import janitor

janitor.reasons_to_keep_guest.append(Exists(Member.objects.filter(player=OuterRef("pk"))))
janitor.sweepers.append(upkeep.sweep)


@receiver(service.match_began)
def note_beginning(*, match: Match, **_kwargs: object) -> None:
    if match.is_in_party:
        results.note_beginning(match)


@receiver(service.match_ended)
def note_ending(*, match: Match, seats: results.Seats, play: MatchState | None, **_kwargs: object) -> None:
    if match.is_in_party:
        results.note_ending(match, seats, play)


@receiver(service.round_opened)
def note_next_round(*, match: Match, room: Match, **_kwargs: object) -> None:
    if match.is_in_party:
        results.note_next_round(match, room)


@receiver(service.room_closed)
def note_closed_room(
    *, match: Match, seats: results.Seats, closing: service.Closing, **_kwargs: object
) -> None:
    if match.is_in_party:
        results.note_closed_room(match, seats, closing)


@receiver(service.outage_forgiven)
def forgive_outage(**_kwargs: object) -> None:
    director.forgive_outage()
    upkeep.forgive_outage()


@receiver(guest_adopted)
def move_memberships(*, guest: User, user: User, **_kwargs: object) -> None:
    people.adopt(guest, user)


@receiver(pre_delete, sender=User)
def withdraw_deleted_player(*, instance: User, **_kwargs: object) -> None:
    people.leave_all(instance.pk)
    # Nobody could be reported for these any more.
    for party_id, title in Party.objects.filter(titled_by=instance).values_list("pk", "title"):
        commands.remove_title(party_id=party_id, title=title)


@receiver(post_save, sender=User)
def withdraw_banned_player(*, instance: User, **_kwargs: object) -> None:
    if not instance.is_active:
        for each in instance.with_bots():
            people.leave_all(each.pk)


@party_people.register
def people_of(code: str) -> PartyPeople | None:
    if not (party := rows.first(Party, "code = %s", code)):
        return None
    statuses = dict(party.members.filter(player__isnull=False).values_list("player", "status"))
    removed = frozenset(player for player, status in statuses.items() if status == Member.Status.REMOVED)
    return PartyPeople(frozenset(statuses) - removed, removed, party.is_over, party.host_id)


@remove_from_party.register
def shut_out(code: str, by_id: int, player_id: int) -> None:
    party, by = Party.objects.filter(code=code).first(), User.objects.filter(pk=by_id).first()
    if not (party and by):
        raise RefusedError("party_not_host")
    commands.shut_out(party_id=party.pk, by=by, player_id=player_id)


@receiver(title_upheld)
def remove_title(*, code: str, title: str, **_kwargs: object) -> None:
    if party := Party.objects.filter(code=code).first():
        commands.remove_title(party_id=party.pk, title=title)


@party_of.register
def link_to(code: str, user_id: int | None) -> PartyLink | None:
    if not (party := rows.first(Party, "code = %s", code)):
        return None
    member = rows.first(Member, "party_id = %s AND player_id = %s", party.pk, user_id) if user_id else None
    is_member = member is not None and member.status != Member.Status.REMOVED
    return PartyLink(title_of(party, rows.first(User, "id = %s", party.owner_id)), is_member)
