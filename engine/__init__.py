"""The rules of the lane duel, in plain Python: no Django, no clock and no randomness."""

from typing import Literal

from engine.checks import Checked, Finding, check_balance
from engine.frames import Frame, frame
from engine.model.errors import BalanceError, RuleError
from engine.model.events import Event, Report
from engine.model.lane import BLUE, OPPONENT, RED, SIDES, Side
from engine.model.patch import Patch
from engine.model.state import Outcome, State, View
from engine.patches import dump_patch, load_patch, shipped_patch
from engine.rules.forecast import Forecast, forecast
from engine.rules.growth import learn, learnable, recommended_skill
from engine.rules.offers import choices
from engine.rules.quiet import farming_choice, interruption
from engine.rules.setup import Loadout, start
from engine.rules.shop import (
    buy,
    buyable,
    is_shopping,
    recommended_basket,
    recommended_item,
    sale_price,
    sell,
    undo,
)
from engine.rules.turn import Turn, resolve
from engine.rules.vision import view, witnessed
from engine.saving import dump_state, load_state

__all__ = [
    "BLUE",
    "OPPONENT",
    "RED",
    "SIDES",
    "BalanceError",
    "Checked",
    "Event",
    "Finding",
    "Forecast",
    "Frame",
    "Loadout",
    "Outcome",
    "Patch",
    "Report",
    "RuleError",
    "Side",
    "State",
    "Turn",
    "View",
    "buy",
    "buyable",
    "check_balance",
    "choices",
    "dump_patch",
    "dump_state",
    "farming_choice",
    "forecast",
    "frame",
    "interruption",
    "is_shopping",
    "learn",
    "learnable",
    "load_patch",
    "load_state",
    "new_match",
    "recommended_basket",
    "recommended_item",
    "recommended_skill",
    "resolve",
    "sale_price",
    "sell",
    "shipped_patch",
    "undo",
    "view",
    "witnessed",
]


def new_match(
    game_format: str | None = None,
    blue: Loadout | None = None,
    red: Loadout | None = None,
    *,
    minions: Literal["wave", "none"] = "wave",
    patch: Patch | None = None,
) -> State:
    return start(patch or shipped_patch(), game_format, blue, red, minions)
