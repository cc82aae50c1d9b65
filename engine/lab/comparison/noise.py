"""Telling a real difference from luck."""

from collections.abc import Mapping, Sequence
from math import erfc, hypot, sqrt

# The chance that a report calls anything a change when nothing has changed.
FALSE_ALARMS = 0.05


def chance_of_luck(pairs: Sequence[tuple[tuple[float, float], tuple[float, float]]]) -> float:
    """The p-value for two patches' counts and totals, seed by seed. For wins this is McNemar's test.

    If the patch made no difference, each seed's gap would be as likely to point one way as the other.
    """
    total = sum(live[1] + draft[1] for live, draft in pairs)
    pooled = sum(live[0] + draft[0] for live, draft in pairs) / total if total else 0
    gaps = [draft[0] - live[0] - pooled * (draft[1] - live[1]) for live, draft in pairs]
    spread = hypot(*gaps)
    return erfc(abs(sum(gaps)) / spread / sqrt(2)) if spread else 1


def beyond_luck(chances: Mapping[str, float]) -> set[str]:
    """Holm's method: among dozens of figures, a few always look odd."""
    real: set[str] = set()
    for name in sorted(chances, key=chances.__getitem__):
        if chances[name] * (len(chances) - len(real)) > FALSE_ALARMS:
            break
        real.add(name)
    return real
