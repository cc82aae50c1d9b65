"""Conditions and handicaps in the active language."""

from django.utils.translation import get_language

from engine import Patch
from engine.challenges import Condition, Handicap
from engine.model import STANCES
from matches.story.book import book
from matches.story.menu import action_name, choice_words


def condition_text(condition: Condition, patch: Patch, champion_id: str) -> str:
    words, entry = book(get_language()), f"conditions.{condition.kind}"
    amount = max(condition.amount, 1)
    wording = "once" if amount == 1 and f"{entry}.once" in words else "text"
    action = condition.action and _part_name(condition.action, patch, champion_id)
    return words.say(f"{entry}.{wording}", amount=amount, action=action)


def handicap_text(handicap: Handicap, patch: Patch, champion_id: str) -> str:
    part = handicap.part and _part_name(handicap.part, patch, champion_id)
    return book(get_language()).say(f"handicaps.{handicap.kind}", amount=handicap.amount, part=part)


def kind_name(kind: str) -> str:
    return book(get_language()).say(f"conditions.{kind}.name")


def _part_name(part: str, patch: Patch, champion_id: str) -> str:
    """Fall back on the id, because an error may name an action that the champion does not have."""
    try:
        if part in STANCES:
            return choice_words(get_language(), champion_id, part, patch=patch).name
        return action_name(get_language(), champion_id, part, patch)
    except KeyError:
        return part
