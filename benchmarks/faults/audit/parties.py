"""A party's results are those of its matches, and its bracket and standings follow from them."""

from collections import Counter
from itertools import combinations

from benchmarks.faults.ledger import Decided, Faults, PartyLedger
from engine import BLUE, RED
from matches.core.models import Match
from matches.party.models import Member, Pairing, Party
from matches.party.state import PairingRow, PartyState, read_party


def check_party(ledger: PartyLedger) -> Faults:
    state = read_party(ledger.code)
    if not (state and state.party.status == Party.Status.FINISHED and ledger.records):
        yield "parties_stuck", state.party.status if state else "it is not in the database"
        return
    stored = [Decided(each.round, each.blue, each.red, each.outcome, each.winner) for each in state.pairings]
    if Counter(stored) != Counter(ledger.decided):
        yield "pairings_lost_or_forfeited", f"shown {ledger.decided}, stored {stored}"
    opened = set(Match.objects.filter(origin_code=ledger.code).values_list("code", flat=True))
    counted = [code for pairing in state.pairings for code in pairing.codes]
    if not sorted(opened) == sorted(counted) == sorted(ledger.matches):
        yield "pairings_lost_or_forfeited", f"opened {opened}, counted {counted}, played {ledger.matches}"
    for pairing in state.pairings:
        if not _follows_its_matches(pairing, state):
            yield "pairings_lost_or_forfeited", f"its matches do not give {pairing}"
    if (records := _records(state)) != ledger.records or len(records) != ledger.players:
        yield "brackets_or_standings_wrong", f"shown {ledger.records}, by the pairings {records}"
    if not _is_sound(state, ledger):
        yield "brackets_or_standings_wrong", f"no {state.party.system} has these pairings and that winner"


def stored_party(code: str) -> list[str]:
    tables = (
        Party.objects.filter(code=code).values(),
        Member.objects.filter(party__code=code).values(),
        Pairing.objects.filter(party__code=code).values(),
        Match.objects.filter(origin_code=code).values("code", "status", "winner", "reason", "closing"),
    )
    return [str(row) for table in tables for row in table]


def _follows_its_matches(pairing: PairingRow, state: PartyState) -> bool:
    if not (pairing.blue and pairing.red):
        return pairing.outcome == Pairing.Outcome.BYE
    matches = Match.objects.filter(code__in=pairing.codes)
    players = {BLUE: state.members[pairing.blue].player_id, RED: state.members[pairing.red].player_id}
    if any({seat.side: seat.player_id for seat in match.read_seats()} != players for match in matches):
        return False
    wins = Counter(match.winner for match in matches)
    if not matches or (wins[BLUE], wins[RED]) != (pairing.blue_wins, pairing.red_wins):
        return False
    if wins[BLUE] == wins[RED]:
        return pairing.outcome in {Pairing.Outcome.DRAW, Pairing.Outcome.TIE_BREAK}
    is_played_out = max(wins[BLUE], wins[RED]) == state.party.best_of // 2 + 1
    outcome = Pairing.Outcome.PLAYED if is_played_out else Pairing.Outcome.TIE_BREAK
    ahead = pairing.blue if wins[BLUE] > wins[RED] else pairing.red
    return (pairing.outcome, pairing.winner) == (outcome, ahead)


def _records(state: PartyState) -> dict[int, tuple[int, int, int]]:
    """Counted here, and not by the systems under test. A bye is a win."""
    records = {}
    for member in state.members:
        winners = [each.winner for each in state.pairings if member in {each.blue, each.red}]
        wins, draws = winners.count(member), winners.count(None)
        records[member] = wins, draws, len(winners) - wins - draws
    return records


def _is_sound(state: PartyState, ledger: PartyLedger) -> bool:
    records, system = _records(state), state.party.system
    points = {member: wins + draws / 2 for member, (wins, draws, _) in records.items()}
    appearances = Counter((each.round, at) for each in state.pairings for at in (each.blue, each.red) if at)
    if system == Party.System.KNOCKOUT:
        losses = {member: record[2] for member, record in records.items()}
        advances = all(
            (each.round + 1, each.winner) in appearances or each.winner == ledger.winner
            for each in state.pairings
        )
        return advances and losses == {member: int(member != ledger.winner) for member in records}
    if points.get(ledger.winner or 0, 0) != max(points.values()) or max(appearances.values(), default=1) > 1:
        return False
    if ledger.was_ended_early:
        return True
    if system == Party.System.ROUND_ROBIN:
        met = Counter(frozenset((each.blue, each.red)) for each in state.pairings)
        return met == Counter(map(frozenset, combinations(records, 2)))
    is_swiss = system == Party.System.SWISS
    return (
        len(appearances) == state.length * len(records) if is_swiss else max(points.values()) == state.length
    )
