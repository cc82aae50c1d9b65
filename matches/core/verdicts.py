"""How one side's calls have come out so far."""

from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from engine import Call, Verdict


class Verdicts(Struct, frozen=True, omit_defaults=True):
    """`muted` counts, of all that were `made`, those that a block kept from the opponent."""

    made: dict[Verdict, int] = {}
    muted: dict[Verdict, int] = {}

    def counting(self, call: Call) -> "Verdicts":
        assert call.verdict
        made, muted = (dict(Counter(each) + Counter([call.verdict])) for each in (self.made, self.muted))
        return replace(self, made=made, muted=muted if call.muted else self.muted)

    def known(self, *, to_opponent: bool) -> Counter[Verdict]:
        return Counter(self.made) - Counter(self.muted if to_opponent else {})
