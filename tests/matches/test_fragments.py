import gc
import re

import pytest
from msgspec.structs import replace

from matches import service
from matches.core.setup import MatchSetup
from matches.screen import Screen, live_screen
from matches.screen.fragments import fill_template, render
from tests.matches.steps import choose

HOSTILE = '<i a="%s">{x}\0text\0&'


@pytest.mark.parametrize("lead", ["", HOSTILE])
def test_a_stamp_is_what_the_template_would_render(lead):
    values = {"text": HOSTILE, "stopped": lead}

    html = fill_template("ko", "parts/story.html#situation", **values)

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


def test_spectators_share_one_drawing_whenever_they_came(duel):
    plays, setup = played(duel, 3), MatchSetup.of(duel)
    early, slow, late = (live_screen(setup, None, "ko") for _ in range(3))
    for screen in (early, slow):
        screen.update(plays[0])

    assert [rows(early.update(play)) for play in plays[1:3]] == [[1], [2]]
    whole = late.update(plays[1])
    assert all(f'id="{name}"' in whole for name in ("vitals-me", "kit-foe", "reveal", "clock", "panel"))
    assert "/log/2/" in whole
    assert late.update(plays[2]) == ""
    assert rows(slow.update(plays[3])) == [1, 2, 3]
    # Only the revision is right in this, so whatever shows turn 3 is the drawing that was made for another.
    undrawable = replace(plays[0], revision=plays[3].revision)
    assert [rows(screen.update(undrawable)) for screen in (late, early)] == [[3], [3]]


def test_a_spectator_far_behind_gets_the_whole_screen_and_no_drawing_outlives_its_spectators(duel):
    plays, setup = played(duel, 10), MatchSetup.of(duel)
    keen, asleep = live_screen(setup, None, "ko"), live_screen(setup, None, "ko")
    asleep.update(plays[0])
    for play in plays:
        keen.update(play)

    assert "/log/10/" in asleep.update(plays[-1])
    assert "Play a match" in live_screen(setup, None, "en").update(plays[-1])
    del keen, asleep
    gc.collect()
    assert not [each for each in gc.get_objects() if type(each) is Screen and each.setup is setup]
