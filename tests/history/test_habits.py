import re

import pytest
from msgspec.structs import replace

import engine
from engine import Report
from matches import service
from matches.core.habits import count_choice
from matches.core.turns import Choose, KeepFarming, Surrender
from matches.ladder import habits
from tests.history.steps import ENGLISH, altered
from tests.ladder.steps import SPELLS, beat, begin, lose_to_bot
from tests.matches.steps import choose, play, run_out_of_time


def with_habits(match, **kinds):
    match.seats.update(habits={"pressed": kinds})
    return match


def shares(client):
    html = client.get("/players/리신 장인/", headers=ENGLISH).text
    return re.findall(r'class="share"><span>([^<]+).*?<b>(\d+)%', html)


def test_answers_to_pressure_are_stored_when_the_match_ends_but_not_timeouts(lee, rival):
    match = begin(lee, rival)
    choose(match, blue="RETREAT", red="HARASS_POS")
    choose(match, blue="MV_DODGE", red="HARASS_POS")
    service.carry_out(match.pk, Choose("red", 3, "HARASS_POS"))
    run_out_of_time(match)
    choose(match, blue="RETREAT", red="RETREAT")
    choose(match, blue="MV_DODGE", red="RETREAT")
    assert match.seats.get(side="blue").habits == {}

    service.carry_out(match.pk, Surrender("red"))

    assert match.seats.get(side="blue").habits["pressed"] == {"dodge": 1, "back_off": 1}
    assert "pressed" not in match.seats.get(side="red").habits


@pytest.mark.parametrize("farming", [False, True])
def test_last_hits_count_unless_keep_farming_or_a_bot_took_them(lee, farming):
    match = service.start_bot_match(player=lee, bot="easy", game_format="quick", spells=SPELLS)
    last_hits = 0
    for turn in range(1, 13):
        if farming and not service.current_play(match.pk).blue.farming:
            service.carry_out(match.pk, KeepFarming("blue", turn, farming=True))
        current = play(match, None if farming else "CS_SAFE", "CS_SAFE")
        last_hits += current.report.blue == "CS_SAFE"

    assert last_hits
    assert current.blue.habits == ({} if farming else {"last_hit": {"last_hit": last_hits}})
    assert current.red.habits == {}


@pytest.mark.parametrize(("away", "expected"), [(0, {"low": {"wait": 1}}), (2, {})])
def test_low_health_counts_but_not_a_forced_turn_or_unseen_pressure(away, expected):
    state, tally = engine.new_match(minions="none"), {}
    state = replace(state, blue=replace(state.blue, champion=replace(state.blue.champion, hp=1, away=away)))

    count_choice(tally, state, Report(0, "WAIT", "PRESS", (), unseen=("red",)), "blue", "WAIT")

    assert tally == expected


def test_a_profile_waits_for_a_useful_sample_and_reads_only_recent_real_matches(client, lee, monkeypatch):
    monkeypatch.setattr(habits, "RECENT_MATCHES", 2)
    with_habits(lose_to_bot(lee), attack=19)
    assert shares(client) == []

    with_habits(lose_to_bot(lee), dodge=5, back_off=5)
    with_habits(lose_to_bot(lee), back_off=10)
    altered(with_habits(lose_to_bot(lee), bush=50), practice=True)

    assert shares(client) == [("Backs off", "75"), ("Sidesteps", "25")]


def test_only_the_owner_sees_habits_from_private_matches(client, lee, rival):
    altered(with_habits(beat(lee, rival), attack=20), private=True)

    assert shares(client) == []
    client.force_login(rival)
    assert shares(client) == []
    client.force_login(lee)
    assert shares(client) == [("Attacks", "100")]
