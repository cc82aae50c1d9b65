"""The fault run passes on a sound server, and each of its checks notices the fault that it is for."""

import json
import subprocess
import sys

import msgspec
import pytest

from accounts.models import User
from benchmarks.faults.audit import audit
from benchmarks.faults.ledger import Entry, Ledger
from benchmarks.harness.server import ROOT
from engine import SIDES
from matches import service
from matches.core.turns import Surrender
from tests.matches.steps import begin, choose, run_out_of_time, tamper


def test_a_tiny_run_passes():
    command = [sys.executable, "-m", "benchmarks.faults", "--matches=1", "--kills=1", "--outage=0", "--json"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    counts = json.loads(done.stdout)
    assert counts["sockets_dropped"] == 2
    assert counts["choices_acknowledged"] > counts["turns_stored"] > 0


@pytest.fixture
def match(db):
    blue, red = (User.objects.create_user(name) for name in ("파랑", "빨강"))
    match = begin(service.seat_pair(blue=blue, red=red, game_format="quick", rated=False))
    for _ in range(3):
        choose(match, blue="RETREAT", red="RETREAT")
    return match


@pytest.fixture
def ledger(match):
    turns = {side: {turn: Entry(["RETREAT"], 1) for turn in (1, 2, 3)} for side in SIDES}
    return Ledger(match.code, turns, set(SIDES))


@pytest.fixture
def ended(match):
    service.carry_out(match.pk, Surrender("red"))
    return match


def failed_checks(ledger):
    return {name for name, found in msgspec.structs.asdict(audit([ledger]).findings).items() if found}


@pytest.mark.parametrize(
    ("entry", "failed"),
    [
        (Entry(["RETREAT"], 1), set()),
        (Entry(["RETREAT", "PRESS"], 1), set()),
        (Entry(["PRESS", "RETREAT"], 1), set()),
        (Entry(["RETREAT", "PRESS"], 2), {"acknowledged_choices_lost"}),
        (Entry(["RETREAT"], 1, learned=["Q:5"]), {"acknowledged_skill_points_lost"}),
        (Entry(), {"turns_timed_out"}),
    ],
)
def test_what_was_played_is_held_against_what_was_acknowledged(ended, ledger, entry, failed):
    ledger.turns["blue"][2] = entry
    assert failed_checks(ledger) == failed


def test_a_lost_choice_is_noticed_although_the_player_chose_again(ended, ledger):
    ledger.turns["blue"][2].see_chosen(None)
    assert failed_checks(ledger) == {"acknowledged_choices_lost"}


def test_a_missing_turn_is_noticed(ended, ledger):
    ended.turns.filter(number=2).delete()
    assert failed_checks(ledger) == {"turns_repeated_or_skipped"}


def test_a_turn_that_does_not_follow_is_noticed(match, ledger):
    def add_cs(edit):
        edit.state = msgspec.structs.replace(edit.state, blue=msgspec.structs.replace(edit.state.blue, cs=1))

    tamper(match.pk, add_cs)
    choose(match, blue="RETREAT", red="RETREAT")
    assert "turns_repeated_or_skipped" in failed_checks(ledger)


def test_an_unfinished_match_is_noticed(ledger):
    assert failed_checks(ledger) == {"matches_stuck"}


def test_an_end_that_a_player_never_saw_is_noticed(ended, ledger):
    ledger.seen_to_end.remove("red")
    assert failed_checks(ledger) == {"matches_stuck"}


def test_clocks_that_ran_through_an_outage_are_noticed(match, ledger):
    for _ in range(3):
        run_out_of_time(match)
    assert failed_checks(ledger) == {"matches_forfeited_or_aborted", "turns_timed_out", "reserves_charged"}
