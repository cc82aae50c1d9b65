"""What a choice beats and loses to, in words. The facts are all the forecast's."""

from functools import cache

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
    words = book(language)

    shorts, sentences = [], []
    for key, replies in (("beats", beats), ("loses_to", loses_to)):
        names = [choice_words(language, champion, reply).name for reply in sorted(replies, key=_rarity)]
        shorts.append("·".join(names[:_SHOWN]))
        if names:
            sentences.append(words.say(f"matchup.{key}", replies=", ".join(names)))
    return Matchup(shorts[0], shorts[1], " ".join(sentences))


@cache
def _rarity(reply: str) -> int:
    return _LIKELIHOOD.index(reply if reply in _LIKELIHOOD else None)
