"""From the trials so far to a report's figures."""

from collections import defaultdict
from math import inf

from engine.lab.comparison.noise import FALSE_ALARMS, beyond_luck, chance_of_luck
from engine.lab.comparison.report import Figure, Verdict
from engine.lab.comparison.tallies import Tallies, Tally
from engine.lab.health import TARGETS
from engine.lab.shares import Share

# The same fixture, under the live patch and under the draft.
MatchPair = tuple[Tallies, Tallies]
_EXACT = "health/farming"


def figures(trials: list[MatchPair]) -> list[Figure]:
    paired: defaultdict[str, list[tuple[Tally, Tally]]] = defaultdict(list)
    alone: defaultdict[str, tuple[list[Tally], list[Tally]]] = defaultdict(lambda: ([], []))
    for live, draft in trials:
        for key in live | draft:
            if key in live and key in draft:
                paired[key].append((live[key], draft[key]))
            else:
                alone[key][key in draft].append(live.get(key) or draft[key])
    luck = {key: chance_of_luck(pairs) for key, pairs in paired.items() if key != _EXACT}
    real = {_EXACT, *beyond_luck(luck)}

    found = []
    for key, pairs in paired.items():
        before, after = [each for each, _ in pairs], [each for _, each in pairs]
        verdict: Verdict
        if before == after or not any(count for count, _ in before + after):
            verdict = "same"
        elif key in real:
            verdict = "changed"
        else:
            verdict = "doubtful" if luck[key] <= FALSE_ALARMS else "noise"
        found.append(_figure(key, before, after, verdict))
    # A champion whom one patch lacks gets separate figures, and stays out of those that are compared.
    found += [_figure(key, *sides, "unpaired") for key, sides in alone.items() if key not in paired]
    return found


def commonest_intent(found: list[Figure]) -> Figure | None:
    """It may be another intent under each patch, so the two are not compared."""
    intents = [each for each in found if each.group == "intent"]
    if not intents:
        return None
    live, draft = (
        max(filter(None, shares), key=lambda share: share.value, default=None)
        for shares in ([each.live for each in intents], [each.draft for each in intents])
    )
    name, matches = "commonest_intent", max(each.matches for each in intents)
    return Figure("health", (name,), live, draft, matches, "unpaired", TARGETS[name])


def _figure(key: str, live: list[Tally], draft: list[Tally], verdict: Verdict) -> Figure:
    group, *subject = key.split("/")
    target = TARGETS[subject[0]] if group == "health" else None
    matches = max(len(live), len(draft))
    return Figure(group, tuple(subject), _share(key, live), _share(key, draft), matches, verdict, target)


def _share(key: str, tallies: list[Tally]) -> Share | None:
    if not tallies:
        return None
    if key == _EXACT:
        value = Share.of_turns(tallies).value
        return Share(value, value, value)
    if key == "turns":
        mean = Share.of_turns(tallies, most=inf)
        return mean if len(tallies) > 1 else Share(mean.value, mean.value, mean.value)
    if key.startswith(("intent/", "health/mixing")):
        return Share.of_turns(tallies)
    return Share.of_matches(sum(count for count, _ in tallies), len(tallies))
