"""Each champion's named builds and placed skills, for wherever one is picked or listed."""

from collections import Counter
from functools import lru_cache

from msgspec import Struct

import engine
from engine import Patch
from engine.model import price_of, stats_of
from matches import story
from matches.story.names import build_name


class Build(Struct, frozen=True):
    """`id` is empty for a champion with no named build, who gets the recommended items."""

    id: str
    name: str
    items: list[tuple[story.ItemDisplay, int]]
    price: int


class Skill(Struct, frozen=True):
    """`ranks` are those that the starting level allows, and `placed` is the recommended one."""

    slot: str
    name: str
    ranks: list[int]
    placed: int


@lru_cache(maxsize=256)
def builds_of(language: str, patch: Patch, game_format: str, champion: str) -> list[Build]:
    """Empty in a format without a purse."""
    if not patch.balance.formats[game_format].purse:
        return []
    builds = []
    for build in patch.balance.champions[champion].builds or [""]:
        items = engine.build_items(patch, game_format, champion, build)
        shown = [(story.item_display(language, patch, item), count) for item, count in Counter(items).items()]
        name = build_name(language, patch, champion, build)
        builds.append(Build(build, name, shown, price_of(patch.balance, items)))
    return builds


@lru_cache(maxsize=256)
def skills_of(language: str, patch: Patch, game_format: str, champion: str) -> list[Skill]:
    """Empty in a format whose skills do not start placed."""
    goals, stats = patch.balance.formats[game_format], stats_of(patch, champion, 1, (), ())
    placed = engine.placed_skills(patch, champion, goals.start_level, {})
    return [
        Skill(
            slot,
            story.skill_tip(language, patch, champion, slot, rank=1, level=1, stats=stats).name,
            [
                rank
                for rank in range(len(numbers.rank_levels) + 1)
                if not engine.build_fault(patch, game_format, champion, (), {slot: rank})
            ],
            placed.get(slot, 0),
        )
        for slot, numbers in patch.balance.champions[champion].skills.items()
        if goals.skills_placed
    ]
