"""Whatever the checks let through can be played. Set IBLOL_FUZZ_EXAMPLES for a longer search."""

import os
from copy import deepcopy
from random import Random
from typing import get_args

import pytest
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st

import engine
from engine import SIDES, Loadout
from engine.bots import bot_named
from engine.checks.limits import walk
from engine.model.buffs import Stat, is_harmful
from engine.model.fitting import fitted_spells, starters
from matches.story import Narrator, item_display
from tests.engine.battle import balance_data, edited

PLACES = {".".join(map(str, place)): value for place, value in walk((), balance_data()) if place}
NUMBERS = [path for path, value in PLACES.items() if type(value) in {int, float}]
SIZES = [0, 0.0001, 0.5, 1, 2, 3, 10, 20, 30, 60, 100, 2000, 10_000, 100_000, 1_000_000, -1, -1000]
EFFECTS = [name for name, item in balance_data()["items"].items() if "effect" in item] + ["long_sword"]
CHAMPIONS = list(balance_data()["champions"])
TURNS = 40


def new_item(like, stats, price):
    item = balance_data()["items"][like] | {"price": price, "stats": stats}
    return item | {"penalties": [stat for stat, value in stats.items() if is_harmful(stat, value)]}


def with_item(item):
    return {"items.new": item, "starting_items": ["new", "health_potion"], "starting_gold": 3000}


def with_spell_slots(count):
    return {"spell_slots": count, "default_spells": ["exhaust", "ignite", "ghost", "barrier"][:count]}


new_stats = st.dictionaries(
    st.sampled_from(get_args(Stat)), st.sampled_from([-500, -60, -1, 0.5, 1, 10, 10_000]), max_size=2
)


def mutations(champion):
    own = [path for path in NUMBERS if path.startswith(f"champions.{champion}.")]
    return st.one_of(
        st.dictionaries(st.sampled_from(own), st.sampled_from(SIZES), min_size=1, max_size=1), any_mutation
    )


any_mutation = st.one_of(
    st.dictionaries(st.sampled_from(NUMBERS), st.sampled_from(SIZES), min_size=1, max_size=1),
    st.dictionaries(
        st.sampled_from([path for path in NUMBERS if not path.startswith(("items", "champions", "levels"))]),
        st.sampled_from(SIZES),
        min_size=1,
        max_size=1,
    ),
    st.dictionaries(
        st.sampled_from(list(PLACES)), st.sampled_from([..., None, "x", [], {}, [1]]), max_size=1
    ),
    st.builds(new_item, st.sampled_from(EFFECTS), new_stats, st.sampled_from([0, 300])).map(with_item),
    st.integers(0, 4).map(with_spell_slots),
)


def mutated(changes):
    """The patch with each of these changes that the checks accept."""
    patch, accepted = engine.shipped_patch(), []
    for change in changes:
        document = balance_data()
        try:
            for each in (*accepted, change):
                edited(document, deepcopy(each))
        except (LookupError, TypeError):  # An earlier change took its place away.
            continue
        if checked := engine.check_balance(document).patch:
            patch, accepted = checked, [*accepted, change]
    return patch


def play(patch, game_format, champion, level, random, turns=TURNS):
    balance = patch.balance
    spells = fitted_spells(balance, random.sample(list(balance.spells), len(balance.spells)))
    level, champions = min(level, len(balance.levels.experience)), list(balance.champions)
    starter = random.choice([None, *starters(balance)])
    blue = Loadout(champion if champion in champions else None, spells, level=level, starter=starter)
    state = engine.new_match(game_format, blue, Loadout(random.choice(champions), level=level), patch=patch)
    bots = {"blue": bot_named("random"), "red": bot_named("normal")}
    narrator = Narrator("ko", None, {"blue": "A", "red": "B"}, patch=patch)
    while not state.outcome and state.turn < turns:
        decisions = {side: bots[side].decide(engine.view(state, side), side, random) for side in SIDES}
        for side in SIDES:
            state = decisions[side].prepare(state, side)
        engine.marks(engine.view(state, "blue"), "blue")
        engine.preview(engine.view(state, "blue"), "blue", decisions["blue"].choice)
        turn = engine.resolve(state, decisions["blue"].choice, decisions["red"].choice)
        narrator.tell(turn.report, engine.frame(turn.after))
        state = engine.load_state(engine.dump_state(turn.after), patch)


@pytest.mark.parametrize("champion", CHAMPIONS)
@seed(6)
@settings(
    max_examples=int(os.environ.get("IBLOL_FUZZ_EXAMPLES", "4")),
    deadline=None,
    database=None,
    phases=[Phase.generate],  # Shrinking whole matches takes minutes.
    suppress_health_check=list(HealthCheck),
)
@given(data=st.data(), level=st.sampled_from([6, 1, 18]), match_seed=st.integers(0, 99))
def test_any_change_that_passes_the_checks_can_be_played(champion, data, level, match_seed):
    changes = data.draw(st.lists(mutations(champion), min_size=6, max_size=14))
    patch, random = mutated(changes), Random(match_seed)

    play(patch, random.choice(list(patch.balance.formats)), champion, level, random)
    assert all(item_display("en", patch, item).tip.name for item in patch.items)
