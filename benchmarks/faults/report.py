"""What a run did and found, in numbers."""

from collections import Counter
from typing import get_args

from benchmarks.faults.ledger import Audit, Check, Kind, Ledgers
from benchmarks.faults.traffic import Traffic, Way


def count_activity(ledgers: Ledgers, traffic: Traffic) -> dict[str, object]:
    entries = [
        (ledger.kind, entry)
        for ledger in ledgers.matches.values()
        for turns in ledger.turns.values()
        for entry in turns.values()
    ]
    matches = Counter(ledger.kind for ledger in ledgers.matches.values())
    confirmed = Counter(kind for kind, entry in entries if entry.is_confirmed)
    steps = Counter(
        pick.partition(":")[0]
        for ledger in ledgers.climbs
        for step, pick in ledger.picks.items()
        if any(shown.step > step for shown in ledger.shown) or ledger.result != "playing"
    )
    return {
        "matches_played": {kind: matches[kind] for kind in get_args(Kind)},
        "choices_acknowledged": {kind: confirmed[kind] for kind in get_args(Kind)},
        "of_them_after_a_change": sum(entry.acknowledged > 1 for _, entry in entries),
        "skill_points_acknowledged": sum(len(entry.learned) for _, entry in entries),
        "parties_held": len(ledgers.parties),
        "pairings_decided": sum(len(ledger.decided) for ledger in ledgers.parties),
        "climbs": dict(Counter(ledger.result for ledger in ledgers.climbs)),
        "climb_steps_acknowledged": dict(steps),
        "moves_cut_off_before_the_commit": {way: traffic.cut[way, False] for way in get_args(Way)},
        "moves_cut_off_after_the_commit": {way: traffic.cut[way, True] for way in get_args(Way)},
    }


def count_findings(audit: Audit) -> dict[str, object]:
    found = Counter(each.check for each in audit.findings)
    return {
        "turns_stored": audit.turns_stored,
        "matches_packed": audit.matches_packed,
        **{check: found[check] for check in get_args(Check)},
    }


def as_text(counts: dict[str, object]) -> str:
    lines = []
    for name, value in counts.items():
        shown = value
        if isinstance(value, dict):
            shown = f"{sum(value.values())} ({', '.join(f'{key} {count}' for key, count in value.items())})"
        lines.append(f"{name:34}{shown}".replace("_", " "))
    return "\n".join(lines)
