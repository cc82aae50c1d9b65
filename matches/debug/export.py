"""One turn of a finished match as a file for `python -m engine play`."""

import msgspec

import engine
from engine.coach.retracing import scenario_of
from engine.saving import SavedState
from engine.scenario import Scenario
from matches.state import records
from matches.state.card import Card


def scenario_file(card: Card, turn: int) -> bytes:
    """The match's first record gives its opening position, with no turn to play.

    The patch always goes along, since the reader's checkout may ship other numbers than this server's.
    """
    match list(records.read(card.match.pk, turn - 1, turn)):
        case [before, after]:
            scenario = scenario_of(records.step(before, after), card.patch)
        case [opening]:
            scenario = Scenario(state=SavedState.of(engine.load_state(bytes(opening.state), card.patch)))
    keys = {"turns": scenario.turns, "state": scenario.state, "patch": card.patch.balance}
    # A line for each key, so that the turn is not lost among the numbers.
    lines = (b'  "%s": %s' % (key.encode(), msgspec.json.encode(value)) for key, value in keys.items())
    return b"{\n%s\n}\n" % b",\n".join(lines)
