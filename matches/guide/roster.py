"""Each champion in a few words, for wherever one is picked or listed."""

from functools import lru_cache

from msgspec import Struct

from engine import Patch
from engine.model import starters
from matches.story import champion_name
from matches.story.book import book


class ChampionSummary(Struct, frozen=True):
    """`starter` is the champion's recommended starting item, or empty if the patch has none."""

    id: str
    name: str
    role: str
    blurb: str
    strengths: list[str]
    starter: str


@lru_cache(maxsize=16)
def roster(language: str, patch: Patch) -> tuple[ChampionSummary, ...]:
    return tuple(champion_summary(language, patch, champion) for champion in patch.champions)


def champion_summary(language: str, patch: Patch, champion: str) -> ChampionSummary:
    words, default_starter = book(language), next(iter(starters(patch.balance)), "")
    return ChampionSummary(
        champion,
        champion_name(language, champion),
        words.say(f"{champion}.role"),
        words.say(f"{champion}.blurb"),
        list(words.section(f"{champion}.strengths").values()),
        patch.balance.champions[champion].recommended_starter or default_starter,
    )
