from msgspec.structs import replace

import engine
from engine import BLUE, RED, Loadout, Outcome


def test_changing_a_menu_does_not_change_the_next_one():
    state = engine.new_match()
    engine.choices(state, BLUE).clear()

    assert "RETREAT" in engine.choices(state, BLUE)


def test_states_that_share_their_teams_do_not_share_a_menu_or_a_frame():
    state = engine.new_match(blue=Loadout(skills={"Q": 1}))
    state = engine.resolve(state, "Q1_CAST", "WAIT").after
    assert "Q" in engine.frame(state).blue.cooldowns
    assert "Q1_CAST" not in engine.choices(state, BLUE)

    later = replace(state, turn=state.turn + 20)

    assert not engine.frame(later).blue.cooldowns
    assert "Q1_CAST" in engine.choices(later, BLUE)
    assert engine.choices(replace(later, outcome=Outcome(RED, "kill")), BLUE) == []
