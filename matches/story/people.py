"""What the story calls the two sides.

In a phrase, `a` is the side that it is about and `b` the other. Each has four forms:

    {a}           in narration: the viewer, or else the champion
    {a_name}      for the caster and the recap: the player, or the champion of one with no name to use
    {a_full}      on first mention: the player and the champion
    {a_champion}  the champion, as the speaker of a quotation

In a mirror match the champion tells nobody apart, so the players' names take its place.
"""

from functools import lru_cache
from typing import NamedTuple
from unicodedata import east_asian_width

from engine import BLUE, OPPONENT, RED, SIDES, Side
from matches.story.book import book
from matches.story.menu import champion_name
from matches.story.phrase import Person, Value

_WIDEST_NAME = 16  # A Hangul syllable counts twice.

# By the side that a phrase is about, and by whether the viewer may be left unnamed.
Casts = dict[tuple[Side, bool], dict[str, Value]]


class Entrant(NamedTuple):
    """A guest or a deleted player `is_anonymous`. There is no `champion` until a position has been seen."""

    name: str
    champion: str | None
    is_anonymous: bool


@lru_cache(maxsize=256)
def casts(language: str, viewer: Side | None, blue: Entrant, red: Entrant) -> Casts:
    forms = {BLUE: _forms(language, viewer, BLUE, blue, red), RED: _forms(language, viewer, RED, red, blue)}
    return {
        (subject, implied): {
            role + form: person._replace(implied=implied and side == viewer)
            for role, side in (("a", subject), ("b", OPPONENT[subject]))
            for form, person in forms[side].items()
        }
        for subject in SIDES
        for implied in (False, True)
    }


def _forms(language: str, viewer: Side | None, side: Side, me: Entrant, foe: Entrant) -> dict[str, Person]:
    words, name = book(language), Person(me.name)
    if me.champion is None or foe.champion is None:
        told = called = full = speaker = name
    else:
        champion, other = (champion_name(language, each) for each in (me.champion, foe.champion))
        is_distinct = me.name not in {"", foe.name, champion, other}
        is_handy = is_distinct and _width(me.name) <= _WIDEST_NAME
        full = Person(words.say("people.full", name=me.name, champion=champion))
        if champion != other:
            told = speaker = Person(champion)
            called = name if is_handy and not me.is_anonymous else told
            full = full if is_distinct and not me.is_anonymous else told
        else:
            by_side = Person(words.say(f"people.{side}", champion=champion), is_name=False)
            by_seat = Person(words.say("people.foe", champion=champion), is_name=False)
            called, full = (name, full) if is_distinct else (by_side, by_side)
            told = speaker = called if is_handy or side == viewer else by_seat if viewer else by_side
    if side == viewer:
        irregular = dict(pair.split("=") for pair in words.say("people.me.forms").split())
        told = Person(words.say("people.me.word"), is_name=False, forms=irregular)
    return {"": told, "_name": called, "_full": full, "_champion": speaker}


def _width(name: str) -> int:
    return sum(1 + (east_asian_width(each) == "W") for each in name)
