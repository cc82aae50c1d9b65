"""One side's status bar, its row of skills, items and buffs, and their tooltips."""

from collections import Counter
from functools import lru_cache
from math import ceil, floor
from typing import NamedTuple

from django.utils.safestring import SafeString

from engine import Patch
from engine.frames import SideFrame
from engine.model.buffs import CONTROLS
from engine.model.patch import stats
from matches import story
from matches.card import seat_name
from matches.models import Seat
from matches.screen.fragments import Parts, render, render_cached
from matches.story.book import book


class Nameplate(NamedTuple):
    """A person has only a name."""

    name: str
    portrait: str
    difficulty: str

    @classmethod
    def of(cls, seat: Seat) -> "Nameplate":
        character = seat.character
        return cls(seat_name(seat), character.portrait if character else "", seat.difficulty_name)


def status(
    language: str, patch: Patch | None, seat: str, side: SideFrame, plate: Nameplate, cs_to_win: int
) -> Parts:
    """In small pieces, because a browser is slow to rebuild sprites and most pieces seldom change.

    Without a patch, the tooltips have names but no numbers.
    """
    full = max(side.max_hp, side.hp + side.shield)
    vitals = render_cached(
        language,
        "parts/status.html#vitals",
        seat=seat,
        name=plate.name,
        hidden=side.hidden,
        cs=side.cs,
        cs_to_win=cs_to_win,
        hp=min(ceil(side.hp), round(side.max_hp)),
        max_hp=round(side.max_hp),
        hp_percent=_percent(side.hp, full),
        shielded_percent=_percent(side.hp + side.shield, full),
        resource=side.resource,
        energy=floor(side.energy),
        energy_percent=_percent(side.energy, side.max_energy),
    )
    skills = tuple((slot, rank, side.cooldowns.get(slot, 0)) for slot, rank in side.skills.items())
    spells = tuple((spell, side.cooldowns.get(spell, 0)) for spell in side.spells)
    buffs = tuple((buff.tag, buff.turns, buff.stacks) for buff in side.buffs)
    waits = tuple(side.cooldowns.get(item, 0) for item in side.items)
    ranks = tuple(side.skills.items())
    return {
        f"portrait_{seat}": render_cached(
            language,
            "parts/status.html#portrait",
            seat=seat,
            plate=plate,
            champion=side.champion,
            level=side.level,
            wait=side.cooldowns.get("P", 0),
        ),
        f"vitals_{seat}": vitals,
        f"tower_{seat}": SafeString(f'<span id="tower-{seat}">{ceil(side.tower_hp)}</span>'),
        f"gold_{seat}": SafeString(f'<span id="gold-{seat}">{floor(side.gold)}</span>'),
        f"kit_{seat}": _kit(language, seat, side.champion, skills, spells),
        f"belongings_{seat}": _belongings(
            language, patch, seat, side.champion, side.level, side.items, waits, buffs
        ),
        f"tips_{seat}": _tips(
            language, patch, seat, side.champion, side.level, ranks, side.spells, side.items
        ),
    }


@lru_cache(maxsize=2048)
def _kit(
    language: str,
    seat: str,
    champion: str,
    skills: tuple[tuple[str, int, int], ...],
    spells: tuple[tuple[str, int], ...],
) -> SafeString:
    return render(
        "parts/status.html#kit",
        seat=seat,
        champion=champion,
        skills=[(slot, rank, wait, _skill_name(language, champion, slot)) for slot, rank, wait in skills],
        spells=[(spell, wait, _spell_name(language, spell)) for spell, wait in spells],
    )


@lru_cache(maxsize=1024)
def _belongings(
    language: str,
    patch: Patch | None,
    seat: str,
    champion: str,
    level: int,
    items: tuple[str, ...],
    waits: tuple[int, ...],
    buffs: tuple[tuple[str, int, int], ...],
) -> SafeString:
    own = stats(patch, champion, level, items, ()) if patch else None
    return render(
        "parts/status.html#belongings",
        seat=seat,
        items=[
            (count, waits[items.index(item)], story.ware(language, patch, item, level, own))
            for item, count in Counter(items).items()
        ],
        controls=[tip for tag, _, _ in buffs if tag in CONTROLS and (tip := story.buff_tip(language, tag))],
        buffs=[
            (turns, stacks, tip)
            for tag, turns, stacks in buffs
            if tag not in CONTROLS and (tip := story.buff_tip(language, tag))
        ],
    )


@lru_cache(maxsize=1024)
def _tips(
    language: str,
    patch: Patch | None,
    seat: str,
    champion: str,
    level: int,
    ranks: tuple[tuple[str, int], ...],
    spells: tuple[str, ...],
    items: tuple[str, ...],
) -> SafeString:
    ranks = (("P", 1), *ranks)
    if patch:
        own = stats(patch, champion, level, items, ())
        texts = {
            slot: story.skill_tip(language, patch, champion, slot, rank=rank, level=level, stats=own)
            for slot, rank in ranks
        }
        texts |= {spell: story.spell_tip(language, patch, spell, level) for spell in spells}
    else:
        texts = {slot: story.Tip(_skill_name(language, champion, slot), "") for slot, _ in ranks}
        texts |= {spell: story.Tip(_spell_name(language, spell), "") for spell in spells}
    return render("parts/status.html#tips", seat=seat, tips=texts.items())


def _skill_name(language: str, champion: str, slot: str) -> str:
    return book(language).say(f"{champion}.skills.{slot}.name")


def _spell_name(language: str, spell: str) -> str:
    return book(language).say(f"spells.{spell}.name")


def _percent(part: float, whole: float) -> int:
    return ceil(100 * part / whole) if whole else 0
