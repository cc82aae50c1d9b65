"""What a health target is. `health.TARGETS` lists them."""

from typing import Literal

from msgspec import Struct

from engine.lab.shares import Share

Standing = Literal["met", "missed", "unclear"]


class Target(Struct, frozen=True):
    bound: Literal["at least", "at most", "under"]
    limit: float

    def __str__(self) -> str:
        return f"{self.bound} {self.limit:.0%}"

    def is_met(self, value: float) -> bool:
        if self.bound == "at least":
            return value >= self.limit
        return value <= self.limit if self.bound == "at most" else value < self.limit

    def standing(self, share: Share) -> Standing:
        """Unclear if the interval has the limit in it."""
        if self.is_met(share.low) != self.is_met(share.high):
            return "unclear"
        return "met" if self.is_met(share.value) else "missed"
