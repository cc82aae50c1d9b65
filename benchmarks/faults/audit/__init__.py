"""Checking the clients' ledgers against the database. Runs inside Django, with the servers' settings."""

import sys
from pathlib import Path

import msgspec

from benchmarks.faults.audit.climbs import check_climb, stored_climb
from benchmarks.faults.audit.matches import check_match, stored_match
from benchmarks.faults.audit.parties import check_party, stored_party
from benchmarks.faults.ledger import Audit, Finding, Ledgers
from matches.core.models import Match, Pack


def audit(ledgers: Ledgers) -> Audit:
    checked = [
        *((each, check_match(each), stored_match) for each in ledgers.matches.values()),
        *((each, check_party(each), stored_party) for each in ledgers.parties),
        *((each, check_climb(each), stored_climb) for each in ledgers.climbs),
    ]
    result = Audit(sum(Match.objects.values_list("turns_played", flat=True)), Pack.objects.count(), [], {})
    for ledger, faults, describe in checked:
        found = [Finding(check, ledger.code, detail) for check, detail in faults]
        found += [Finding("requests_wrongly_refused", ledger.code, each) for each in ledger.refusals]
        if found:
            result.findings += found
            result.stored[ledger.code] = describe(ledger.code)
    return result


def print_audit(ledgers_path: str) -> None:
    ledgers = msgspec.json.decode(Path(ledgers_path).read_bytes(), type=Ledgers)
    sys.stdout.write(msgspec.json.encode(audit(ledgers)).decode())
