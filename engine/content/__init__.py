"""The behaviour of champions, spells and items. Their numbers are in `engine/data`."""

import tomllib
from importlib.resources import files
from typing import Any

from engine.content import items, spells
from engine.content.champions import lee_sin
from engine.model.abilities import Content

CONTENT = Content(champions={"lee_sin": lee_sin.BEHAVIOUR}, spells=spells.SPELLS, item_effects=items.EFFECTS)


def shipped_document() -> dict[str, Any]:
    return tomllib.loads(files("engine").joinpath("data/balance.toml").read_text(encoding="utf-8"))
