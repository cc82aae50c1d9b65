"""One turn of a finished match as a file for `python -m engine play`."""

import msgspec

import engine
from engine import SavedState, Scenario
from engine.coach import scenario_of
from matches.core import records
from matches.core.setup import MatchSetup


def scenario_file(setup: MatchSetup, turn: int) -> bytes:
    """The match's first record gives its opening position, with no turn to play.

    The patch always goes along, since the reader's checkout may ship other numbers than this server's.
    """
    match list(records.read(setup.match.pk, turn - 1, turn)):
        case [before, after]:
            scenario = scenario_of(records.step(before, after), setup.patch)
        case [opening]:
            scenario = Scenario(state=SavedState.of(engine.load_state(bytes(opening.state), setup.patch)))
    keys = {"turns": scenario.turns, "state": scenario.state, "patch": setup.patch.balance}
    # A line for each key, so that the turn is not lost among the numbers.
    lines = (b'  "%s": %s' % (key.encode(), msgspec.json.encode(value)) for key, value in keys.items())
    return b"{\n%s\n}\n" % b",\n".join(lines)
