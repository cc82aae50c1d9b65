"""Is it a good game, and are the bots what they claim? Each check plays matches, against a target."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import cycle, islice, permutations
from random import Random
from statistics import fmean, median

from engine.bots import STYLES
from engine.lab.matches import Summary, play_match
from engine.lab.shares import Share
from engine.lab.sound_play import calibration, sound_match
from engine.lab.workers import Workers
from engine.model.choices import Choice
from engine.model.lane import BLUE, RED
from engine.model.patch import kit
from engine.patches import shipped_patch

_SCREENING_MATCHES = 4
_HABITS_MEASURED = 5
_LIST_LENGTHS = (2, 3, 4, 5)


@dataclass(frozen=True)
class Finding:
    """`met` is None for a figure that has no target."""

    name: str
    figure: str
    target: str = ""
    met: bool | None = None


@dataclass
class Lab:
    workers: Workers
    matches: dict[str, int]  # For each format.
    habit_lists: int
    seed: int

    def __post_init__(self) -> None:
        self.hard_matches: list[Summary] = []

    def play(
        self, pairings: list[tuple[str, str]], game_format: str, count: int, purpose: str
    ) -> list[Summary]:
        """`count` matches, going round the pairings."""
        pairs = list(islice(cycle(pairings), count))
        jobs = [(*pair, game_format, f"{purpose}:{self.seed}:{index}") for index, pair in enumerate(pairs)]
        summaries = self.workers.map(f"{purpose}, {game_format}", play_match, jobs)
        self.hard_matches += [
            each for each, (blue, _) in zip(summaries, pairs, strict=True) if blue.startswith("hard")
        ]
        return summaries


def _at_least(name: str, share: Share, target: float) -> Finding:
    return Finding(name, str(share), f"at least {target:.0%}", share.value >= target)


def _wins(summaries: list[Summary], side: str) -> Share:
    return Share.of_matches(sum(each.outcome.winner == side for each in summaries), len(summaries))


def ladder(lab: Lab) -> Iterator[Finding]:
    for blue, red, target in (("hard", "normal", 0.85), ("normal", "easy", 0.85), ("hard", "one-turn", 0.8)):
        for game_format, count in lab.matches.items():
            wins = _wins(lab.play([(blue, red)], game_format, count, f"{blue} against {red}"), BLUE)
            yield _at_least(f"{blue} beats {red}, {game_format}", wins, target)


def habits(lab: Lab) -> Iterator[Finding]:
    """Screen every choice alone and some random priority lists, then measure those that did best."""
    ids, random = list(_default_choices()), Random(f"habits:{lab.seed}")
    lists = [[each] for each in ids] + [
        random.sample(ids, random.choice(_LIST_LENGTHS)) for _ in range(lab.habit_lists)
    ]
    # A habit on top of plain last-hitting is the kind that wins, so half of the lists are given that.
    names = [
        "habit:"
        + ",".join([*each, "CS_SAFE"] if len(each) > 1 and index % 2 and "CS_SAFE" not in each else each)
        for index, each in enumerate(lists)
    ]
    screened = lab.play(
        [("hard", name) for name in names], "quick", len(names) * _SCREENING_MATCHES, "screening"
    )
    results = {name: screened[index :: len(names)] for index, name in enumerate(names)}
    total = _wins(screened, RED)
    yield Finding(f"{len(names)} habits screened beat hard, quick", str(total))

    def promise(name: str) -> tuple[float, float]:
        """Wins, and among habits without any, how near it came."""
        return _wins(results[name], RED).value, -sum(each.worst_chance for each in results[name])

    for name in sorted(results, key=promise, reverse=True)[:_HABITS_MEASURED]:
        for game_format, count in lab.matches.items():
            wins = _wins(lab.play([("hard", name)], game_format, count, name), RED)
            yield Finding(f"{name} beats hard, {game_format}", str(wins), "at most 10%", wins.value <= 0.1)


def mixing(lab: Lab) -> Iterator[Finding]:
    for game_format, count in lab.matches.items():
        jobs = [(game_format, f"mixing:{lab.seed}:{index}") for index in range(count)]
        matches = lab.workers.map(f"mixing, {game_format}", sound_match, jobs)
        share = Share.of_turns([(each.mixed_turns, each.turns_in_reach) for each in matches])
        yield _at_least(f"turns in reach with no safe choice, {game_format}", share, 1 / 3)


def endings(lab: Lab) -> Iterator[Finding]:
    """The five rivals against each other, at each difficulty in turn."""
    levels = ("easy", "normal", "hard")
    pairings = [
        (f"{level}:{one}", f"{level}:{other}") for one, other in permutations(STYLES, 2) for level in levels
    ]
    Random(lab.seed).shuffle(pairings)
    for game_format, count in lab.matches.items():
        summaries = lab.play(pairings, game_format, count, "rivals")
        reasons = Counter(
            "undecided"
            if each.outcome.winner == "draw" or each.outcome.reason == "turn_limit"
            else each.outcome.reason
            for each in summaries
        )
        for reason in ("kill", "cs", "tower"):
            yield _at_least(
                f"rivals' matches won by {reason}, {game_format}",
                Share.of_matches(reasons[reason], count),
                0.1,
            )
        undecided = Share.of_matches(reasons["undecided"], count)
        yield Finding(
            f"draws and turn limits, {game_format}", str(undecided), "under 5%", undecided.value < 0.05
        )
        yield Finding(f"median turns, {game_format}", f"{median(each.turns for each in summaries):g}")


def farming(lab: Lab) -> Iterator[Finding]:
    for game_format in lab.matches:
        (alone,) = lab.play([("habit:CS_SAFE", "habit:RETREAT")], game_format, 1, "farming")
        share = alone.cs / (alone.cs + alone.missed_cs)
        figure = f"{share:.1%} (exact: no chance is involved)"
        yield Finding(f"a careful farmer alone takes, {game_format}", figure, "at least 90%", share >= 0.9)


def hard_decisions(lab: Lab) -> Iterator[Finding]:
    """From all the hard bot's matches in the checks that ran."""
    if not lab.hard_matches:
        return
    used = sum((each.intents for each in lab.hard_matches), Counter[str]())
    patch = shipped_patch()
    everything = kit(patch, patch.balance.default_champion, tuple(patch.spells), tuple(patch.items)).choices
    intents = {intent for choice in everything for intent in choice.split("+")}
    unused = sorted(intents - set(used))
    yield Finding(
        "intents that hard never chose", ", ".join(unused) or f"none of {len(intents)}", "none", not unused
    )
    ((commonest, _),) = used.most_common(1)
    share = Share.of_turns(
        [(each.intents[commonest], len(each.decision_seconds)) for each in lab.hard_matches]
    )
    yield Finding(f"hard's commonest intent, {commonest}", str(share), "at most 50%", share.value <= 0.5)

    times = [1000 * seconds for each in lab.hard_matches for seconds in each.decision_seconds]
    mean = fmean(times)
    yield Finding(
        f"CPU for a hard decision, mean of {len(times)}", f"{mean:.1f} ms", "at most 20 ms", mean <= 20
    )
    yield Finding(
        "CPU for a hard decision, longest", f"{max(times):.0f} ms", "at most 150 ms", max(times) <= 150
    )


def odds(lab: Lab) -> Iterator[Finding]:
    """Calibration, on seeds that fitting never uses. Deciles need four times as many matches."""
    jobs = [
        (game_format, f"odds:{lab.seed}:{index}")
        for game_format, count in lab.matches.items()
        for index in range(4 * count)
    ]
    for decile in calibration(lab.workers.map("odds", sound_match, jobs)):
        name = f"won where {decile.predicted:.1%} was predicted ({decile.positions} positions)"
        yield Finding(
            name, str(decile.won), "within 5 points", abs(decile.won.value - decile.predicted) <= 0.05
        )


def _default_choices() -> dict[str, Choice]:
    patch = shipped_patch()
    balance = patch.balance
    return kit(patch, balance.default_champion, balance.default_spells, balance.starting_items).choices


CHECKS: dict[str, Callable[[Lab], Iterator[Finding]]] = {
    check.__name__: check for check in (farming, ladder, endings, mixing, habits, odds)
}
