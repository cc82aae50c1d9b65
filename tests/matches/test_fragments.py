import gc
import re

import pytest

from matches import service
from matches.core.setup import MatchSetup
from matches.screen import Screen, live_screen, spectators
from matches.screen.fragments import render, stamp
from tests.matches.steps import choose

HOSTILE = '<i a="%s">{x}\0text\0&'


@pytest.mark.parametrize("lead", ["", HOSTILE])
def test_a_stamp_is_what_the_template_would_render(lead):
    values = {"text": HOSTILE, "stopped": lead}

    html = stamp("ko", "parts/story.html#situation", **values)

    assert html == render("parts/story.html#situation", **values)
    assert "<i" not in html


def played(duel, turns):
    plays = [service.current_play(duel.pk)]
    for _ in range(turns):
        choose(duel, blue="RETREAT", red="RETREAT")
        plays.append(service.current_play(duel.pk))
    return plays


def rows(html):
    return [int(turn) for turn in re.findall(r'data-row="(\d+)"', html)]


def test_a_cooldown_that_ticks_is_sent_as_a_bare_number(duel):
    choose(duel, blue="FLASH", red="RETREAT")
    screen = Screen(MatchSetup.of(duel), "blue", "ko")
    first, second = (screen.update(play) for play in played(duel, 1))

    before, after = (int(re.search(r'id="wait-flash-me">(\d+)', html)[1]) for html in (first, second))
    assert after == before - 1
    assert 'id="kit-me' not in second


def test_spectators_share_one_drawing_whenever_they_came(duel, monkeypatch):
    plays, setup, drawn = played(duel, 3), MatchSetup.of(duel), []
    draw = Screen.update
    monkeypatch.setattr(Screen, "update", lambda screen, play: drawn.append(play) or draw(screen, play))
    early, slow, late = (live_screen(setup, None, "ko") for _ in range(3))
    for screen in (early, slow):
        screen.update(plays[0])

    assert [rows(early.update(play)) for play in plays[1:3]] == [[1], [2]]
    whole = late.update(plays[1])
    assert all(f'id="{name}"' in whole for name in ("vitals-me", "kit-foe", "reveal", "clock", "panel"))
    assert "/log/2/" in whole
    assert late.update(plays[2]) == ""
    assert [rows(screen.update(plays[3])) for screen in (slow, late, early)] == [[1, 2, 3], [3], [3]]
    assert drawn == plays


def test_a_spectator_far_behind_gets_the_whole_screen_and_an_empty_shared_closes(duel):
    plays, setup = played(duel, 10), MatchSetup.of(duel)
    keen, asleep = live_screen(setup, None, "ko"), live_screen(setup, None, "ko")
    asleep.update(plays[0])
    for play in plays:
        keen.update(play)

    assert "/log/10/" in asleep.update(plays[-1])
    assert "Play a match" in live_screen(setup, None, "en").update(plays[-1])
    del keen, asleep
    gc.collect()
    assert not [key for key in spectators._shared if key[0] == duel.code]
