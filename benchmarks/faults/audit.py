"""Checking the clients' ledgers against the database. Runs inside Django, with the servers' settings."""

import sys
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import msgspec

import engine
from benchmarks.faults.ledger import Audit, Entry, Findings, Ledger
from engine import SIDES, Report, RuleError, Side, State
from matches.core import records
from matches.core import state as states
from matches.core.models import Match, Turn
from matches.core.patches import pinned

StoredTurn = tuple[Report, State]


def audit(ledgers: list[Ledger]) -> Audit:
    findings = Findings()
    for ledger in ledgers:
        _check_match(ledger, findings)
    stored = Turn.objects.filter(match__code__in=[ledger.code for ledger in ledgers], number__gt=0)
    return Audit(stored.count(), findings)


def print_audit(ledgers_path: str) -> None:
    ledgers = msgspec.json.decode(Path(ledgers_path).read_bytes(), type=list[Ledger])
    sys.stdout.write(msgspec.json.encode(audit(ledgers)).decode())


def _check_match(ledger: Ledger, findings: Findings) -> None:
    match = Match.objects.get(code=ledger.code)
    if match.reason in {"timeout", "aborted"}:
        findings.matches_forfeited_or_aborted.append(f"{match}: {match.reason}")
    elif match.status != Match.Status.FINISHED or ledger.seen_to_end != set(SIDES):
        findings.matches_stuck.append(f"{match}: {match.status} after turn {match.turns_played}")
    if match.play is None:
        return

    play, patch = states.decode(match.play), pinned(match.patch_id)
    turns = [(each.report, engine.load_state(bytes(each.state), patch)) for each in records.read(match.pk)]
    findings.turns_repeated_or_skipped += [f"{match}: {each}" for each in _breaks(turns, play.state.turn)]
    for side in SIDES:
        _check_seat(f"{match}, {side}", side, ledger.turns[side], turns, findings)
        # No client thinks for long enough to need it.
        if play.player(side).reserve != play.turn_seconds:
            findings.reserves_charged.append(f"{match}, {side}: {play.player(side).reserve:.1f} s left")


def _breaks(turns: list[StoredTurn], last: int) -> Iterator[str]:
    if [report.turn for report, _ in turns] != list(range(last + 1)):
        yield f"the stored turns are not those from 0 to {last}"
        return
    for (_, before), (report, after) in pairwise(turns):
        if not _follows(before, report, after):
            yield f"turn {report.turn} does not follow from the one before"


def _follows(state: State, report: Report, after: State) -> bool:
    try:
        for side in SIDES:
            for slot, rank in after.team(side).champion.ranks.items():
                for _ in range(state.team(side).champion.ranks.get(slot, 0), rank):
                    state = engine.learn(state, side, slot)
        # What a timeout plays need not be on the menu.
        blue, red = (
            report.choice(side) if report.choice(side) in engine.choices(state, side) else None
            for side in SIDES
        )
        replayed = engine.resolve(state, blue, red)
    except RuleError:
        return False
    return replayed.after == after


def _check_seat(
    seat: str, side: Side, entries: dict[int, Entry], turns: list[StoredTurn], findings: Findings
) -> None:
    for number, entry in entries.items():
        if entry.forgotten:
            findings.acknowledged_choices_lost.append(f"{seat}, turn {number}: gone from the screen")
    for (earlier, before), (report, after) in pairwise(turns):
        entry, played = entries.get(report.turn, Entry()), report.choice(side)
        where = f"{seat}, turn {report.turn}"
        idle = engine.idle_choice(engine.view(before, side), side, engine.witnessed(earlier, side))
        is_away = before.team(side).champion.away and not engine.is_shopping(before, side)
        plays_itself = is_away or (played == idle and not entry.sent)
        if played not in entry.may_stand and not plays_itself:
            found = findings.acknowledged_choices_lost if entry.acknowledged else findings.turns_timed_out
            found.append(f"{where}: sent {entry.sent}, played {played}")
        for point in entry.learned:
            slot, rank = point.split(":")
            if after.team(side).champion.ranks.get(slot, 0) < int(rank) or entry.learned.count(point) > 1:
                findings.acknowledged_skill_points_lost.append(f"{where}: {point}")
