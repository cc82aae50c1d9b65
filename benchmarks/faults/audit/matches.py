"""A match's turns follow from each other, and are those that its players chose."""

from itertools import pairwise

import engine
from benchmarks.faults.ledger import Entry, Faults, MatchLedger
from engine import RuleError, Side, State
from engine.coach import retrace
from matches import service
from matches.core import records
from matches.core.models import Match
from matches.core.patches import pinned

StoredTurn = tuple[records.Record, State]


def check_match(ledger: MatchLedger) -> Faults:
    if not (match := Match.objects.filter(code=ledger.code).first()):
        yield "matches_stuck", "it is not in the database"
        return
    if match.reason in {"timeout", "aborted"}:
        yield "matches_forfeited_or_aborted", match.reason
    elif match.status != Match.Status.FINISHED or ledger.winners.keys() != ledger.turns.keys():
        yield "matches_stuck", f"{match.status} after turn {match.turns_played}"
    elif set(ledger.winners.values()) != {match.winner}:
        yield "results_changed", f"shown {ledger.winners}, stored {match.winner}"
    if match.is_room or match.closing:
        return

    play, patch = service.current_play(match.pk), pinned(match.patch_id)
    turns = [(each, engine.load_state(bytes(each.state), patch)) for each in records.read(match.pk)]
    yield from _check_sequence(turns, play.state.turn)
    for side, entries in ledger.turns.items():
        yield from _check_seat(side, entries, turns)
        # No client thinks for long enough to need it.
        if play.turn_seconds and play.player(side).reserve != play.turn_seconds:
            yield "reserves_charged", f"{side}: {play.player(side).reserve:.1f} s left"


def stored_match(code: str) -> list[str]:
    matches = Match.objects.filter(code=code)
    return [str(row) for row in matches.values()] + [
        f"turn {each.report.turn}: blue {each.report.blue}, red {each.report.red}, "
        f"late {each.late}, idle next {each.idle}"
        for match in matches
        for each in records.read(match.pk)
    ]


def _check_sequence(turns: list[StoredTurn], last: int) -> Faults:
    if [record.report.turn for record, _ in turns] != list(range(last + 1)):
        yield "turns_repeated_or_skipped", f"the stored turns are not those from 0 to {last}"
        return
    for (earlier, _), (record, after) in pairwise(turns):
        try:
            follows = retrace(records.step(earlier, record), after.patch).after == after
        except RuleError:
            follows = False
        if not follows:
            yield "turns_repeated_or_skipped", f"turn {record.report.turn} does not follow from the last"


def _check_seat(side: Side, entries: dict[int, Entry], turns: list[StoredTurn]) -> Faults:
    stored = {record.report.turn for record, _ in turns}
    for number, entry in entries.items():
        if entry.forgotten:
            yield "screens_that_went_back", f"{side}, turn {number}"
        # Only the open turn, which a surrender or the finale's end may cut short, can be missing.
        if number not in stored and number < max(entries) and entry.is_confirmed:
            yield "acknowledged_choices_lost", f"{side}, turn {number}: sent {entry.sent}, and none is stored"
    for earlier, (record, after) in pairwise(turns):
        entry, played = entries.get(record.report.turn, Entry()), record.report.choice(side)
        where = f"{side}, turn {record.report.turn}"
        detail = f"{where}: sent {entry.sent}, {entry.acknowledged} acknowledged, played {played}"
        if is_late := side in record.late:
            yield "turns_timed_out", detail
        # A choice that was never acknowledged may have come after the turn had played itself or timed out.
        is_excused = not entry.acknowledged and (is_late or _may_play_itself(earlier, side, played))
        if played not in entry.may_stand and not is_excused:
            yield "acknowledged_choices_lost", detail
        for point in entry.learned:
            slot, rank = point.split(":")
            if after.team(side).champion.ranks.get(slot, 0) < int(rank) or entry.learned.count(point) > 1:
                yield "acknowledged_skill_points_lost", f"{where}: {point}"


def _may_play_itself(earlier: StoredTurn, side: Side, played: str | None) -> bool:
    record, state = earlier
    idle = engine.idle_choice(engine.view(state, side), side, engine.witnessed(record.report, side))
    return played == idle or engine.choices(state, side) == [played]
