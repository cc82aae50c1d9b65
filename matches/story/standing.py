"""The score of the earlier rounds or rematches between the same two, and what it puts at stake."""

from msgspec import Struct

from engine import BLUE, OPPONENT, RED, Side


class Standing(Struct, frozen=True):
    """`needed` is the wins that take a series, and None for a run of rematches."""

    wins: dict[Side, int] = {}
    needed: int | None = None

    def stakes(self) -> tuple[str, Side] | None:
        """Return what this match is for, and the side that leads."""
        if not any(self.wins.values()):
            return None
        leader: Side = BLUE if self.wins[BLUE] >= self.wins[RED] else RED
        is_level = self.wins[BLUE] == self.wins[RED]
        if self.wins[leader] + 1 == self.needed:
            return "decider" if is_level else "match_point", leader
        return "level" if is_level else "revenge", leader

    def after_win_of(self, winner: Side) -> str | None:
        if not any(self.wins.values()):
            return None
        if self.wins[winner] + 1 == self.needed:
            return "won"
        return "revenge" if self.wins[winner] < self.wins[OPPONENT[winner]] else "ahead"
