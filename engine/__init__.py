"""The rules of the lane duel, in plain Python: no Django, no clock and no randomness."""

from typing import Literal

from engine.checks import check_balance
from engine.checks.findings import Finding
from engine.checks.limits import range_at
from engine.content import CONTENT
from engine.downloads import FORMAT as DOWNLOAD_FORMAT
from engine.downloads import VERSION as DOWNLOAD_VERSION
from engine.frames import BuffFrame, Frame, MinionFrame, SideFrame, frame
from engine.model.errors import BalanceError, RuleError
from engine.model.events import Event, Report
from engine.model.lane import BLUE, OPPONENT, RED, SIDES, Side
from engine.model.patch import Patch
from engine.model.state import Outcome, State, View
from engine.patches import dump_patch, load_patch, shipped_patch
from engine.preparations import Preparation
from engine.recent import keeps_latest
from engine.rules.builds import BuildFault, build_fault, build_items, placed_skills
from engine.rules.calls import Call, Verdict, can_call, heard_calls, judge_call, offered_calls
from engine.rules.casting import cooldown_turns
from engine.rules.growth import learn, learn_recommended, learnable, recommended_skill
from engine.rules.offers import choices
from engine.rules.preview.marking import Mark, marks
from engine.rules.preview.replies import Reply
from engine.rules.preview.results import Result, result
from engine.rules.preview.rows import Preview, Row, preview
from engine.rules.preview.sketches import sketch
from engine.rules.quiet import Interruption, farming_choice, idle_choice, interruption
from engine.rules.reasons import Obstacle, obstacles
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
from engine.saving import SavedState, dump_state, load_state
from engine.scenario import Scenario, parse_scenario
from engine.sights import Sight


def new_match(
    game_format: str | None = None,
    blue: Loadout | None = None,
    red: Loadout | None = None,
    *,
    minions: Literal["wave", "none"] = "wave",
    patch: Patch | None = None,
) -> State:
    return start(patch or shipped_patch(), game_format, blue, red, minions)
