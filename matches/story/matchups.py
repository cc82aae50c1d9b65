"""What a choice beats and loses to, in words. The facts are all the forecast's."""

from functools import lru_cache

from msgspec import Struct

from matches.story.book import book
from matches.story.menu import choice_words

_SHOWN = 2
# Replies from the likeliest to the rarest. None stands for any skill or spell.
_LIKELIHOOD = (
    "CS_SAFE",
    "WAIT",
    "PRESS",
    "ALL_IN",
    "MV_DODGE",
    "RETREAT",
    None,
    "AA_CHAMP",
    "CS_PUSH",
    "HARASS_POS",
    "BUSH_IN",
    "BUSH_OUT",
    "IGNITE",
    "FLASH",
    "AA_TOWER",
    "RECALL",
)


class Matchup(Struct, frozen=True):
    beats: str
    loses_to: str
    full: str


def matchup_words(language: str, champion: str, beats: tuple[str, ...], loses_to: tuple[str, ...]) -> Matchup:
    """`champion` is the opponent's."""
    strong, strengths = _side(language, champion, "beats", beats)
    weak, weaknesses = _side(language, champion, "loses_to", loses_to)
    return Matchup(strong, weak, f"{strengths} {weaknesses}".strip())


@lru_cache(maxsize=2048)
def _side(language: str, champion: str, key: str, replies: tuple[str, ...]) -> tuple[str, str]:
    """The likeliest replies, and a sentence with all of them."""
    names = [choice_words(language, champion, reply).name for reply in sorted(replies, key=_rarity)]
    sentence = book(language).say(f"matchup.{key}", replies=", ".join(names)) if names else ""
    return "·".join(names[:_SHOWN]), sentence


def _rarity(reply: str) -> int:
    return _LIKELIHOOD.index(reply if reply in _LIKELIHOOD else None)
