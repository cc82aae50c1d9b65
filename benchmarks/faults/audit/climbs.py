"""A run is what the engine makes of its seed, the steps that were sent, and its fights' results."""

from typing import Any

import msgspec

from benchmarks.faults.ledger import ClimbLedger, Faults, Purse
from engine import climb
from matches import service
from matches.climb.models import Fight, Run
from matches.climb.runs import state_of
from matches.core.models import Match


def check_climb(ledger: ClimbLedger) -> Faults:
    if not (run := Run.objects.filter(code=ledger.code).first()):
        yield "climb_steps_lost_or_repeated", "it is not in the database"
        return
    stored = state_of(run)
    begun = list(Match.objects.filter(origin_code=run.code).order_by("pk"))
    codes, counted = [match.code for match in begun], [bout.match for bout in stored.bouts]
    if not codes == counted == ledger.matches:
        yield "climb_fights_lost_or_repeated", f"begun {codes}, counted {counted}, played {ledger.matches}"
        return
    try:
        states = _replay(stored, run.step, ledger.picks, begun)
    except (climb.RefusedError, LookupError) as error:
        yield "climb_steps_lost_or_repeated", f"what was sent does not lead to step {run.step}: {error!r}"
        return
    if climb.dump_run(states[-1]) != climb.dump_run(stored) or run.status != ledger.result:
        yield "climb_steps_lost_or_repeated", f"step {run.step}, {run.status}, is not what was played"
    purses = [Purse(n, each.phase, each.lives, each.gold, each.items) for n, each in enumerate(states, 1)]
    for shown in ledger.shown:
        if shown not in purses:
            yield "climb_steps_lost_or_repeated", f"{shown} was shown, and is not on the stored run's way"
    if (steps := [shown.step for shown in ledger.shown]) != sorted(steps):
        yield "screens_that_went_back", f"the steps shown were {steps}"


def stored_climb(code: str) -> list[str]:
    tables: list[Any] = [Run.objects.filter(code=code), Fight.objects.filter(run__code=code)]
    return [str(row) for table in tables for row in table.values()]


def _replay(stored: climb.Run, last: int, picks: dict[int, str], fights: list[Match]) -> list[climb.Run]:
    """The run at each of its steps, from 1."""
    states = [climb.start_run(stored.plan, stored.patch, stored.champion, stored.seed, stored.tier)]
    for step in range(1, last):
        if (state := states[-1]).phase == "fight":
            match = fights[len(state.bouts)]
            final = service.current_play(match.pk).state.under(state.patch)
            surrendered = match.reason == "surrender"
            states.append(climb.record_fight(state, final, surrendered=surrendered, match=match.code))
        else:
            kind, _, key = picks[step].partition(":")
            states.append(climb.take_step(state, msgspec.convert({"kind": kind, "key": key}, climb.Step)))
    return states
