"""A position that cannot be drawn leaves its match stuck, so random matches are drawn from every seat."""

from random import Random

import pytest

import engine
from engine import SIDES, Loadout
from engine.climb.fitting import carried
from matches.core.commands import apply
from matches.core.setup import MatchSetup
from matches.core.spending import Buy, Learn, Sell
from matches.core.state import MatchState
from matches.core.turns import Choose, Surrender, TimeOut
from matches.runtime import db_clock
from matches.screen import Screen, preview
from matches.screen.calls import call_list

PATCH = engine.shipped_patch()
MATCHES, MOST_TURNS = 4, 30


def any_loadout(random):
    """With any items, as in the climb, whose own are on no shelf."""
    items = carried(PATCH, random.sample(sorted(PATCH.balance.items), 5))
    champion, spells = random.choice(sorted(PATCH.champions)), tuple(random.sample(sorted(PATCH.spells), 2))
    return Loadout(champion, spells, random.randint(1, 9), items=items, gold=random.randrange(4000))


def any_command(play, side, random):
    state, turn, deal = play.state.under(PATCH), play.open_turn, play.player(side).deals + 1
    me, offered = state.team(side).champion, play.offered(state, side)
    if turn > MOST_TURNS:
        return Surrender(side)
    if skills := engine.learnable(state, side):
        return Learn(side, turn, skill := random.choice(skills), me.ranks.get(skill, 0) + 1)
    if engine.is_shopping(state, side) and random.random() < 0.6:
        deals = [Buy(side, turn, deal, each) for each in engine.buyable(state, side)[:3]]
        if deals := deals + [Sell(side, turn, deal, each) for each in me.items]:
            return random.choice(deals)
    wanted = [each for each in offered if each == "RECALL" or (each == "RETREAT" and turn < 4)]
    return Choose(side, turn, wanted[-1] if wanted and random.random() < 0.7 else random.choice(offered))


def play_and_draw(setup, language, random):
    """Returns all that was sent."""
    game_format = random.choice(sorted(PATCH.balance.formats))
    start = engine.new_match(game_format, any_loadout(random), any_loadout(random))
    play = MatchState.opening(start, turn_seconds=setup.match.turn_seconds)
    screens, sent = [Screen(setup, side, language) for side in (*SIDES, None)], []
    while True:
        sent += [screen.update(play) for screen in screens]
        if play.ending:
            return "".join(sent)
        if not (to_move := [each for each in SIDES if not play.player(each).choice]):
            play = apply(play, PATCH, TimeOut(), play.deadline).play  # Both choices were forced.
            continue
        side = random.choice(to_move)
        if isinstance(command := any_command(play, side, random), Choose):
            sent.append(preview.answer(language, PATCH, play, side, command.turn, command.choice))
            sent.append(call_list(language, PATCH, play, side))
        play = apply(play, PATCH, command, db_clock.seconds()).play


@pytest.mark.parametrize("language", ["ko", "en"])
def test_random_matches_draw_to_their_end_and_sell_the_climbs_items(duel, language):
    setup, random = MatchSetup.of(duel), Random(language)

    sent = [play_and_draw(setup, language, random) for _ in range(MATCHES)]

    assert all("data-result" in each for each in sent)
    off_the_shelves = PATCH.balance.items.keys() - PATCH.balance.shop_items.keys()
    assert any(f'data-sell="{item}"' in each for item in off_the_shelves for each in sent)
    assert not any(f'data-buy="{item}"' in each for item in off_the_shelves for each in sent)
