"""Events and choices as sentences and scenes. Everything returned is plain text, to be escaped when shown."""

from matches.story.book import LANGUAGES
from matches.story.characters import Character, character, difficulty_words
from matches.story.endings import Ending, reason_name
from matches.story.items import ItemDisplay, item_display
from matches.story.matchups import Matchup, matchup_words
from matches.story.menu import ChoiceWords, action_name, champion_name, choice_words
from matches.story.narrator import Narrator, Told
from matches.story.notes import Note
from matches.story.scenes import Figure, Overlay, Scene
from matches.story.tips import (
    Tip,
    buff_tip,
    format_names,
    format_words,
    item_tip,
    skill_key,
    skill_tip,
    spell_tip,
)

__all__ = [
    "LANGUAGES",
    "Character",
    "ChoiceWords",
    "Ending",
    "Figure",
    "ItemDisplay",
    "Matchup",
    "Narrator",
    "Note",
    "Overlay",
    "Scene",
    "Tip",
    "Told",
    "action_name",
    "buff_tip",
    "champion_name",
    "character",
    "choice_words",
    "difficulty_words",
    "format_names",
    "format_words",
    "item_display",
    "item_tip",
    "matchup_words",
    "reason_name",
    "skill_key",
    "skill_tip",
    "spell_tip",
]
