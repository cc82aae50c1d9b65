from dataclasses import dataclass
from math import sqrt
from statistics import stdev

_Z = 1.96


@dataclass(frozen=True)
class Share:
    """A measured share, with its 95% interval."""

    value: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.value:.1%} ({self.low:.1%}–{self.high:.1%})"

    @classmethod
    def of_matches(cls, count: float, total: int) -> "Share":
        """Wilson's interval."""
        share, spread = count / total, _Z**2 / total
        centre = (share + spread / 2) / (1 + spread)
        half = sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
        return cls(share, max(centre - half, 0), min(centre + half, 1))

    @classmethod
    def of_scores(cls, scores: list[float]) -> "Share":
        """The mean of matches' scores that may lie outside 0 to 1, as those without their luck do."""
        share = cls.of_turns([(score, 1) for score in scores])
        return cls(*(min(max(each, 0), 1) for each in (share.value, share.low, share.high)))

    @classmethod
    def of_turns(cls, by_match: list[tuple[float, float]], most: float = 1) -> "Share":
        """From each match's count and total. A match's turns go together, so the match is the sample."""
        total = sum(each for _, each in by_match)
        if not total:
            return cls(0, 0, most)
        share = sum(count for count, _ in by_match) / total
        residuals = [count - share * each for count, each in by_match]
        half = _Z * stdev(residuals) * sqrt(len(residuals)) / total if len(residuals) > 1 else most
        return cls(share, max(share - half, 0), min(share + half, most))
