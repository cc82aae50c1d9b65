"""What a match is made of: state, choices, events, buffs, effects and the schema of balance data."""

from engine.model.abilities import Cast, Cause, Dummy
from engine.model.balance import (
    AbilityNumbers,
    Amount,
    Balance,
    BuildNumbers,
    Format,
    ItemNumbers,
    Modifier,
    Names,
    Resource,
    SkillNumbers,
    at_rank,
)
from engine.model.buffs import CONTROLS, LESS_IS_BETTER, Stat, is_harmful, recast_tag
from engine.model.choices import BASIC_ATTACK, FORCED, KITE, STANCES, Choice, Move, item_of, without_item
from engine.model.fitting import (
    featured_format,
    fitted_spells,
    playable_format,
    price_of,
    slots_taken,
    starters,
)
from engine.model.lane import OWN_TOWER, Place, Point, bush_at, distance, mirror, on_map, place_on_map
from engine.model.patch import kit
from engine.model.patch import stats as stats_of
from engine.model.state import Champion, Reason, Winner, stowed_slot
from engine.model.stats import Stats
from engine.model.units import (
    CELL_UNITS,
    LARGEST,
    TURN_SECONDS,
    cells,
    cells_a_turn,
    fixed,
    points,
    regeneration_a_turn,
    shown,
    shown_tenths,
    turns,
)
