"""Who sits where, with which loadout. Every change to that is made under one lock."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

from accounts import rows
from engine import Loadout
from engine.model import Balance, fitted_spells, starters
from matches.core.models import Match, Seat, Ticket
from matches.core.patches import pinned

_SEATING_LOCK = 0x1B102


@contextmanager
def seating() -> Iterator[None]:
    """One at a time, across processes: seating touches several rooms and tickets, and would deadlock."""
    with transaction.atomic():
        lock_seating(wait=True)
        yield


def lock_seating(*, wait: bool) -> bool:
    """Until the transaction ends. One that may hold a match's row must not `wait`, or it could deadlock."""
    if connection.vendor != "postgresql":
        return True  # SQLite has one writer at a time anyway.
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT pg_{'' if wait else 'try_'}advisory_xact_lock(%s)", [_SEATING_LOCK])
        return wait or bool(cursor.fetchone()[0])


def live_match(player_id: int | None) -> Match | None:
    """The player's one room or match against people."""
    seated = "id = (SELECT match_id FROM matches_seat WHERE live AND player_id = %s)"
    return rows.first(Match, seated, player_id, without="play") if player_id else None


def ticket_of(player_id: int) -> Ticket | None:
    return rows.first(Ticket, "player_id = %s", player_id)


def leave_queue(player_id: int) -> None:
    if ticket := ticket_of(player_id):
        ticket.delete()


def equip(seat: Seat, loadout: Loadout) -> None:
    pick(seat, loadout)
    seat.save(update_fields=["champion", "spells", "starter", "ready"] if seat.pk else None)


def pick(seat: Seat, loadout: Loadout) -> None:
    seat.champion = loadout.champion or pinned(seat.match.patch_id).balance.default_champion
    seat.spells, seat.starter = loadout.spells, loadout.starter or ""


def fitted_loadout(balance: Balance, wanted: Loadout) -> Loadout:
    """The patch's defaults stand in for whatever is left out, or is from another patch."""
    champion = wanted.champion or ""
    if champion not in balance.champions:
        champion = balance.default_champion
    offered = starters(balance)
    preferred = (wanted.starter, balance.champions[champion].recommended_starter, *offered)
    return Loadout(
        champion,
        fitted_spells(balance, wanted.spells or ()),
        starter=next((each for each in preferred if each in offered), None),
    )
