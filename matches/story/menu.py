"""The names of things, and the sentence on each button."""

from functools import cache
from typing import Literal

from msgspec import Struct

from engine.content import CONTENT
from engine.model.choices import STANCES
from matches.story.book import book
from matches.story.phrase import capitalised

Group = Literal["farm", "attack", "evade", "position"]

_GROUPS: dict[str, Group] = {
    "CS_SAFE": "farm",
    "WAIT": "farm",
    "CS_PUSH": "farm",
    "ALL_IN": "attack",
    "AA_TOWER": "attack",
    "MV_DODGE": "evade",
    "RETREAT": "evade",
}
_EVASIONS = frozenset(
    action.id
    for abilities in (CONTENT.spells, *(champion.skills for champion in CONTENT.champions.values()))
    for ability in abilities.values()
    for action in ability.actions
    if action.dash and not action.delivery
)


class ChoiceWords(Struct, frozen=True):
    name: str
    sentence: str
    group: Group


def split_choice(choice_id: str) -> tuple[str | None, str | None]:
    """Its stance and its action."""
    first, _, second = choice_id.partition("+")
    return (first, second or None) if first in STANCES else (None, first or None)


@cache
def choice_words(
    language: str,
    champion: str,
    choice_id: str,
    *,
    in_bush: bool = False,
    away: bool = False,
    channel: int = 0,
) -> ChoiceWords:
    """`channel` is the turns that a recall under way has still to go, counting this one."""
    words = book(language)
    stance, action = split_choice(choice_id)
    place = "away" if away else "in_bush" if in_bush else "recalling" if channel else None

    def entry(part: str, field: str) -> str | None:
        keys = [f"choices.{part}.{place}.{field}", f"choices.{part}.{field}"]
        found = (words.key_for(champion, key) for key in keys)
        return next((words.say(key, turns=channel) for key in found if key in words), None)

    names = [
        stance and entry(stance, "name"),
        action and (entry(action, "name") or action_name(language, champion, action)),
    ]
    # A self-cast changes no read, so it keeps its stance's sentence.
    sentence = entry(choice_id, "sentence") or entry(stance or "", "sentence")
    if sentence is None:
        raise KeyError(f"{language} has no sentence for {champion}'s {choice_id}")
    return ChoiceWords(
        " + ".join(capitalised(name) for name in names if name), sentence, _group(stance, action)
    )


def _group(stance: str | None, action: str | None) -> Group:
    if stance:
        return _GROUPS.get(stance, "position")
    return "evade" if action in _EVASIONS else "attack"


@cache
def action_name(language: str, champion: str, action_id: str) -> str:
    words = book(language)
    return words.say(words.key_for(champion, f"actions.{action_id}.name"))


def champion_name(language: str, champion: str) -> str:
    return book(language).say(f"{champion}.name")


def item_name(language: str, item: str) -> str:
    """An item that was added to a patch without words goes by its id."""
    words, key = book(language), f"items.{item}"
    return words.say(key) if key in words else item.replace("_", " ").title()


def source_name(language: str, source: str) -> str:
    """Of damage that was no attack."""
    words = book(language)
    keys = (f"sources.{source}", f"buffs.{source}.name")
    return next((words.say(key) for key in keys if key in words), None) or item_name(language, source)
