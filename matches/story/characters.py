"""Who the bots are. A character is a rival's style, or the difficulty of a plain bot."""

from msgspec import Struct

from matches.story.book import book
from matches.story.tips import Tip


class Character(Struct, frozen=True):
    """`portrait` is a symbol of icons.svg."""

    id: str
    name: str
    blurb: str
    portrait: str


def character(language: str, character_id: str) -> Character:
    name, blurb = (book(language).say(f"bots.{character_id}.{part}") for part in ("name", "blurb"))
    return Character(character_id, name, blurb, f"bot-{character_id}")


def difficulty_words(language: str, difficulty: str) -> Tip:
    return Tip(*(book(language).say(f"difficulties.{difficulty}.{part}") for part in ("name", "text")))
