from weakref import ref

from msgspec.structs import replace

import engine
from engine import BLUE, RED, Loadout, Outcome


def test_changing_a_menu_does_not_change_the_next_one():
    state = engine.new_match()
    engine.choices(state, BLUE).clear()

    assert "RETREAT" in engine.choices(state, BLUE)


def test_a_menu_follows_the_opponent_though_the_players_own_team_is_the_same():
    state = engine.new_match()
    assert "PRESS" in engine.choices(state, BLUE)

    gone = replace(state, red=replace(state.red, champion=replace(state.red.champion, away=1), waves=()))

    assert not {"PRESS", "CS_PUSH"} & set(engine.choices(gone, BLUE))


def test_remembering_menus_keeps_no_team_alive():
    state = engine.new_match()
    engine.choices(state, BLUE), engine.choices(state, RED)
    teams = [ref(state.blue), ref(state.red)]

    del state

    assert [team() for team in teams] == [None, None]


def test_states_that_share_their_teams_do_not_share_a_menu_or_a_frame():
    state = engine.new_match(blue=Loadout(skills={"Q": 1}))
    state = engine.resolve(state, "Q1_CAST", "WAIT").after
    assert "Q" in engine.frame(state).blue.cooldowns
    assert "Q1_CAST" not in engine.choices(state, BLUE)

    later = replace(state, turn=state.turn + 20)

    assert not engine.frame(later).blue.cooldowns
    assert "Q1_CAST" in engine.choices(later, BLUE)
    assert engine.choices(replace(later, outcome=Outcome(RED, "kill")), BLUE) == []
