"""What holds on every turn of random matches."""

from collections import Counter
from functools import partial
from itertools import pairwise
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

import engine
from engine import BLUE, OPPONENT, RED, SIDES, Loadout
from engine.bots import Decision
from engine.bots.duel import play_out
from engine.bots.forecast import forecast
from engine.bots.simple import RandomBot
from engine.model.events import Attack
from engine.rules.shop import can_carry
from engine.rules.validation import check_state

PATCH = engine.shipped_patch()


class Survivor(RandomBot):
    """Random, but it seldom dives, so that matches reach waves, towers, recalls and shops."""

    def think(self, view, side, offered, random, memory):
        me = view.team(side).champion
        if me.channel and "RECALL" in offered and random.random() < 0.9:
            return Decision("RECALL")
        calm = [each for each in offered if not each.startswith(("ALL_IN", "AA_TOWER"))]
        return Decision(random.choice(calm if random.random() < 0.8 else offered))


def _play(game_format, blue, red, bot, seed):
    return list(play_out(engine.new_match(game_format, blue, red), bot, bot, Random(seed)))


loadouts = st.builds(
    Loadout,
    champion=st.sampled_from(list(PATCH.champions)),
    spells=st.permutations(list(PATCH.spells)).map(lambda spells: tuple(spells[:2])),
    level=st.sampled_from([1, 3, 6, 18]),
    items=st.lists(st.sampled_from(list(PATCH.items)), unique=True, max_size=4)
    .map(tuple)
    .filter(partial(can_carry, PATCH)),
    gold=st.just(1500),
)
matches = st.tuples(
    st.sampled_from(["standard", "quick"]),
    loadouts,
    loadouts,
    st.sampled_from([RandomBot(), Survivor()]),
    st.integers(0, 2**32),
)


def over_random_matches(count):
    def decorate(check):
        def test(match):
            check(_play(*match))

        return settings(max_examples=count, derandomize=True, deadline=None, database=None)(
            given(matches)(test)
        )

    return decorate


def swapped(state):
    outcome = state.outcome and replace(state.outcome, winner=OPPONENT.get(state.outcome.winner, "draw"))
    return replace(state, blue=state.red, red=state.blue, outcome=outcome)


def mirrored(event):
    place = {"at": (60 - event.at[0], event.at[1])} if getattr(event, "at", None) else {}
    return replace(event, by=OPPONENT[event.by], **place)


@over_random_matches(60)
def test_swapping_the_sides_mirrors_the_result(turns):
    for turn in turns:
        mirror = engine.resolve(swapped(turn.before), turn.report.red, turn.report.blue)

        assert mirror.after == swapped(turn.after)
        assert Counter(mirror.report.events) == Counter(map(mirrored, turn.report.events))


@over_random_matches(30)
def test_a_state_survives_json_and_then_plays_the_same_turn(turns):
    for turn in turns:
        saved = engine.dump_state(turn.before)
        loaded = engine.load_state(saved, PATCH)
        check_state(loaded)

        assert (loaded, engine.dump_state(loaded)) == (turn.before, saved)
        assert engine.resolve(loaded, turn.report.blue, turn.report.red) == turn


@over_random_matches(40)
def test_there_is_always_a_choice_and_a_timeout_and_every_match_ends(turns):
    for turn in turns:
        for side in SIDES:
            offered = engine.choices(turn.before, side)
            assert len(offered) == len(set(offered)) > 0
        assert engine.resolve(turn.before, None, None).after.turn == turn.after.turn

    assert turns[-1].after.outcome
    assert len(turns) <= turns[-1].after.goals.turn_limit


def all_that_is_shown(state, side):
    view = engine.view(state, side)
    return view, engine.frame(view), engine.choices(state, side), forecast(view, side)


@over_random_matches(25)
def test_nothing_that_a_player_is_shown_depends_on_a_hidden_champion(turns):
    for turn in turns:
        state = turn.before
        if (red := state.red.champion).hidden:
            other = replace(red, hp=1, gold=0, energy=0, items=(), ranks={}, buffs=(), at=(18, red.at[1]))
            assert all_that_is_shown(state, BLUE) == all_that_is_shown(
                replace(state, red=replace(state.red, champion=other)), BLUE
            )
        assert engine.choices(state, BLUE) == engine.choices(engine.view(state, BLUE), BLUE)


@over_random_matches(25)
def test_choices_that_keep_a_champion_hidden_look_the_same_to_his_opponent(turns):
    for turn in turns:
        if turn.before.red.champion.hidden:
            others = [
                engine.resolve(turn.before, turn.report.blue, each)
                for each in engine.choices(turn.before, RED)
            ]
            shown = [
                (engine.view(each.after, BLUE), engine.witnessed(each.report, BLUE))
                for each in others
                if each.after.red.champion.hidden and not each.after.outcome
            ]
            assert all(each == shown[0] and each[1].red is None for each in shown)


@over_random_matches(25)
def test_points_and_gold_spent_this_turn_do_not_show(turns):
    for last, turn in pairwise(turns):
        assert engine.view(turn.before, None) == engine.view(last.after, None)


@over_random_matches(10)
def test_a_bots_forecast_of_an_attack_agrees_with_what_resolving_does(turns):
    for played in turns[::4]:
        view = engine.view(played.before, BLUE)
        if view.red.champion.hidden or view.blue.champion.hidden or view.blue.seen:
            continue
        for choice, outlook in forecast(view, BLUE).items():
            damage = []
            for reply in (*outlook.beats, *outlook.loses_to):
                events = engine.resolve(view, choice, reply).report.events
                attacks = [each for each in events if isinstance(each, Attack) and each.by == BLUE]
                landed = attacks[0].result == "hit" and attacks[0].why != "too_close"
                assert (reply in outlook.beats) == landed, (choice, reply)
                damage.append(sum(each.damage for each in attacks))
            assert not damage or outlook.damage == max(damage)
