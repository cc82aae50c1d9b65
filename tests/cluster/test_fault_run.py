"""The fault run passes on a sound server, and each of its checks notices the fault that it is for."""

import json
import subprocess
import sys

import msgspec
import pytest
from msgspec.structs import replace

from accounts.models import User
from benchmarks.faults.audit import audit
from benchmarks.faults.evidence import Evidence
from benchmarks.faults.ledger import ClimbLedger, Decided, Entry, Ledgers, MatchLedger, PartyLedger, Purse
from benchmarks.harness.server import ROOT
from engine import SIDES, climb
from matches import service
from matches.climb.models import Run
from matches.core.turns import Surrender
from matches.party.models import Pairing, Party
from tests.climb.climbing import Climber, publish, short_plan, won
from tests.matches.conftest import clock
from tests.matches.steps import begin, choose, run_out_of_time, tamper
from tests.party.steps import Evening

__all__ = ["clock"]


def test_a_tiny_run_passes():
    crowd = ["--pairs=1", "--parties=1", "--party-size=2", "--climbers=1", "--bot-tables=2"]
    command = [sys.executable, "-m", "benchmarks.faults", *crowd, "--kills=1", "--outage=0", "--json"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    counts = json.loads(done.stdout)
    assert counts["server_processes_killed"] == counts["pairings_decided"] == 1
    assert all(counts["choices_acknowledged"].values())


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
    return MatchLedger(match.code, kind="invitation", turns=turns, winners=dict.fromkeys(SIDES, "blue"))


@pytest.fixture
def ended(match):
    service.carry_out(match.pk, Surrender("red"))
    return match


def failed_checks(ledger):
    ledgers = {
        MatchLedger: Ledgers(matches={ledger.code: ledger}),
        PartyLedger: Ledgers(parties=[ledger]),
        ClimbLedger: Ledgers(climbs=[ledger]),
    }
    return {each.check for each in audit(ledgers[type(ledger)]).findings}


@pytest.mark.parametrize(
    ("entry", "failed"),
    [
        (Entry(["RETREAT"], 1), set()),
        (Entry(["RETREAT", "PRESS"], 1), set()),
        (Entry(["PRESS", "RETREAT"], 1), set()),
        (Entry(["RETREAT", "PRESS"], 2), {"acknowledged_choices_lost"}),
        (Entry(["RETREAT"], 1, learned=["Q:5"]), {"acknowledged_skill_points_lost"}),
        (Entry(["PRESS"], passed=True), {"acknowledged_choices_lost"}),
        (Entry(), {"acknowledged_choices_lost"}),
    ],
)
def test_what_was_played_is_held_against_what_was_acknowledged(ended, ledger, entry, failed):
    ledger.turns["blue"][2] = entry
    assert failed_checks(ledger) == failed


def test_a_lost_choice_is_noticed_although_the_player_chose_again(ended, ledger):
    assert not ledger.see("blue", 3, None)
    assert failed_checks(ledger) == {"screens_that_went_back"}


def test_a_turn_that_opens_again_is_noticed(ended, ledger):
    assert ledger.see("blue", 3, "RETREAT")
    assert not ledger.see("blue", 2, "RETREAT")
    assert failed_checks(ledger) == {"screens_that_went_back"}


def test_another_winner_and_a_refusal_are_noticed(ended, ledger):
    ledger.winners["red"] = "red"
    ledger.note_refusal("stale_turn")
    assert failed_checks(ledger) == {"results_changed", "requests_wrongly_refused"}


def test_a_failure_is_kept_with_its_lines_the_kills_and_the_stored_turns(ended, ledger, tmp_path):
    evidence, ledgers = Evidence(tmp_path), Ledgers({ledger.code: ledger})
    evidence.note("kill 1")
    ledger.see("blue", 3, None)
    evidence.keep_findings(audit(ledgers), ledgers)
    kept = (tmp_path / f"failed-{ended.code}.txt").read_text()
    parts = ["screens_that_went_back: blue, turn 3", "kill 1", "WENT BACK", "turn 3: blue RETREAT"]
    assert sorted(parts, key=kept.index) == parts


def test_a_missing_turn_is_noticed(ended, ledger):
    ended.turns.filter(number=2).delete()
    assert failed_checks(ledger) == {"turns_repeated_or_skipped", "acknowledged_choices_lost"}


def test_a_turn_that_does_not_follow_is_noticed(match, ledger):
    def add_cs(edit):
        edit.state = msgspec.structs.replace(edit.state, blue=msgspec.structs.replace(edit.state.blue, cs=1))

    tamper(match.pk, add_cs)
    choose(match, blue="RETREAT", red="RETREAT")
    assert "turns_repeated_or_skipped" in failed_checks(ledger)


def test_an_unfinished_match_is_noticed(ledger):
    assert failed_checks(ledger) == {"matches_stuck"}


def test_an_end_that_a_player_never_saw_is_noticed(ended, ledger):
    del ledger.winners["red"]
    assert failed_checks(ledger) == {"matches_stuck"}


def test_clocks_that_ran_through_an_outage_are_noticed(match, ledger):
    for _ in range(3):
        run_out_of_time(match)
    assert failed_checks(ledger) == {"matches_forfeited_or_aborted", "turns_timed_out", "reserves_charged"}


def test_a_party_is_held_against_its_matches_and_what_was_shown(db, clock):
    evening = Evening(clock, 3)
    state = evening.play_out()
    sound = PartyLedger(
        state.party.code,
        players=3,
        decided=[
            Decided(each.round, each.blue, each.red, each.outcome, each.winner) for each in state.pairings
        ],
        matches={code for each in state.pairings for code in each.codes},
        records={each.member: (each.wins, each.draws, each.losses) for each in state.standings},
        winner=state.winner.pk,
    )
    final, pairings, standings = (
        state.pairings[-1],
        "pairings_lost_or_forfeited",
        "brackets_or_standings_wrong",
    )
    assert failed_checks(sound) == set()
    assert failed_checks(replace(sound, decided=sound.decided[1:])) == {pairings}
    assert failed_checks(replace(sound, matches=sound.matches | {"lost"})) == {pairings}
    assert failed_checks(replace(sound, winner=final.red)) == {standings}
    assert failed_checks(replace(sound, records=sound.records | {final.red: (9, 0, 1)})) == {standings}
    Pairing.objects.filter(pk=final.id).update(blue_wins=2)
    assert failed_checks(sound) == {pairings}
    Party.objects.update(status="running")
    assert failed_checks(sound) == {"parties_stuck"}


def test_a_climb_is_held_against_its_steps_and_fights(db, client):
    publish(short_plan())
    climber = Climber(client)
    picks = {1: f"fight:{climb.offer(climber.state).foes[0].key}", 3: "skip"}
    fight = won(climber.fight())
    climber.send("skip")
    state, steps = climber.state, "climb_steps_lost_or_repeated"
    purse = Purse(4, state.phase, state.lives, state.gold, state.items)
    sound = ClimbLedger(climber.run.code, shown=[purse], picks=picks, matches=[fight.code])
    assert failed_checks(sound) == set()
    assert failed_checks(replace(sound, picks=picks | {3: "shop"})) == {steps}
    assert failed_checks(replace(sound, shown=[replace(purse, step=5)])) == {steps}
    assert failed_checks(replace(sound, shown=[replace(purse, lives=1)])) == {steps}
    assert failed_checks(replace(sound, matches=[fight.code, "lost"])) == {"climb_fights_lost_or_repeated"}
    paid_twice = replace(state, gold=state.gold + state.plan.skip_gold)
    Run.objects.update(state=climb.dump_run(paid_twice).decode())
    assert failed_checks(sound) == {steps}
