"""Conversions from League's seconds and distances to turns, cells and fixed-point amounts."""

from math import ceil

TURN_SECONDS = 3
CELL_UNITS = 50
REGEN_SECONDS = 5

# Health, energy and gold are whole thousandths, so that sums are exact on every machine.
FIXED = 1000

# The bound on numbers that come from a file, which keeps their products far from overflowing.
LARGEST = 1_000_000


def fixed(points: float) -> int:
    return round(points * FIXED)


def points(amount: int) -> float:
    return amount / FIXED


def shown(amount: float) -> int:
    """Damage, healing and stats as players read them. Halves round up, as on the canvas."""
    return int(amount + 0.5)


def shown_tenths(amount: float) -> float:
    """For rates, which are too small for whole numbers."""
    return shown(amount * 10) / 10


def regeneration_a_turn(regeneration: float) -> float:
    return regeneration * TURN_SECONDS / REGEN_SECONDS


def cells_a_turn(move_speed: float) -> float:
    return move_speed * TURN_SECONDS / CELL_UNITS


def turns(seconds: float) -> int:
    return ceil(seconds / TURN_SECONDS)


def turns_after_this(seconds: float) -> int:
    """The length of a buff that only starts to count on the next turn."""
    return turns(seconds) + 1


def cells(units: float) -> int:
    return ceil(units / CELL_UNITS)


def mitigated(damage: float, resistance: float) -> float:
    if resistance >= 0:
        return damage * 100 / (100 + resistance)
    return damage * (2 - 100 / (100 - resistance))
