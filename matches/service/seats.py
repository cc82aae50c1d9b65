"""Who sits where, with which loadout. Every change to that is made under one lock."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypedDict

from django.db import connection, transaction
from msgspec.structs import replace

import engine
from accounts import rows
from engine import Loadout, Patch
from engine.model import Balance, featured_format, fitted_spells, starters
from matches.core.models import Match, Seat, Ticket
from matches.core.patches import pinned

_SEATING_LOCK = 0x1B102


class Gear(TypedDict, total=False):
    """What a player may pick besides a champion and spells, as in a `Loadout`."""

    starter: str | None
    build: str | None
    items: tuple[str, ...] | None
    skills: dict[str, int]


@contextmanager
def seating() -> Iterator[None]:
    """One at a time, across processes: seating touches several rooms and tickets, and would deadlock."""
    with transaction.atomic():
        lock_seating()
        yield


def lock_seating() -> None:
    """Until the transaction ends. Take it before any match's row, or else with a `lock_timeout`."""
    if connection.vendor == "postgresql":  # SQLite has one writer at a time anyway.
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_SEATING_LOCK])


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
    picks = ["champion", "spells", "starter", "build", "items", "skills"]
    seat.save(update_fields=[*picks, "ready"] if seat.pk else None)


def pick(seat: Seat, loadout: Loadout) -> None:
    """The seat holds only a build that its match's format and patch allow."""
    patch = pinned(seat.match.patch_id)
    seat.champion = loadout.champion or patch.balance.default_champion
    seat.spells, seat.starter = loadout.spells, loadout.starter or ""
    fitted = fitted_build(patch, seat.match.format, replace(loadout, champion=seat.champion))
    seat.build, seat.items, seat.skills = fitted.build or "", fitted.items, fitted.skills


def offered_format(balance: Balance, wanted: str | None) -> str:
    return wanted if wanted and wanted in balance.formats else featured_format(balance)


def fitted_build(patch: Patch, game_format: str, wanted: Loadout) -> Loadout:
    """Own items are kept in order, as far as they fit. A lost build, or ranks, give way to the default."""
    assert wanted.champion
    champion, goals = wanted.champion, patch.balance.formats[game_format]
    build, items, skills = None, None, {}
    if goals.purse and wanted.items is not None:
        items = tuple[str, ...]()
        for item in wanted.items:
            if not engine.build_fault(patch, game_format, champion, (*items, item), {}):
                items += (item,)
    elif goals.purse:
        named = patch.balance.champions[champion].builds
        build = wanted.build if wanted.build in named else next(iter(named), None)
    if goals.skills_placed and not engine.build_fault(patch, game_format, champion, (), wanted.skills):
        skills = wanted.skills and engine.placed_skills(patch, champion, goals.start_level, wanted.skills)
    return replace(wanted, build=build, items=items, skills=skills)


def fitted_loadout(balance: Balance, wanted: Loadout) -> Loadout:
    """The patch's defaults stand in for whatever is left out, or is from another patch."""
    champion = wanted.champion or ""
    if champion not in balance.champions:
        champion = balance.default_champion
        if wanted.champion:  # Its build was another champion's.
            wanted = Loadout(spells=wanted.spells, starter=wanted.starter)
    offered = starters(balance)
    preferred = (wanted.starter, balance.champions[champion].recommended_starter, *offered)
    return replace(
        wanted,
        champion=champion,
        spells=fitted_spells(balance, wanted.spells or ()),
        starter=next((each for each in preferred if each in offered), None),
    )
