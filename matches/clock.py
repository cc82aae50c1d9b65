"""The turn clock of a match between people. Times are seconds, and moments are Unix time."""

DEFAULT_TURN_SECONDS = 15
SHOP_SECONDS = 20
MISSES_TO_FORFEIT = 3
