"""What a choice beats and loses to, in words. The facts are all the forecast's."""

from functools import lru_cache

from msgspec import Struct

from engine import Forecast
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


def matchup_words(language: str, foe_champion: str, forecast: Forecast) -> Matchup:
    return _matchup(language, foe_champion, forecast.beats, forecast.loses_to)


@lru_cache(maxsize=4096)
def _matchup(language: str, champion: str, beats: tuple[str, ...], loses_to: tuple[str, ...]) -> Matchup:
    words = book(language)

    def name(reply: str) -> str:
        return choice_words(language, champion, reply).name

    shorts, sentences = [], []
    for key, replies in (("beats", beats), ("loses_to", loses_to)):
        ordered = sorted(
            replies, key=lambda reply: _LIKELIHOOD.index(reply if reply in _LIKELIHOOD else None)
        )
        shorts.append("·".join(map(name, ordered[:_SHOWN])))
        if ordered:
            sentences.append(words.say(f"matchup.{key}", replies=", ".join(map(name, ordered))))
    return Matchup(shorts[0], shorts[1], " ".join(sentences))
