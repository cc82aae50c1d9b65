import re

import pytest

import engine
from engine import BalanceError
from tests.engine.battle import lane, lee_sin, near, patch_with

Q = "champions.lee_sin.skills.Q"


def test_the_shipped_numbers_survive_json():
    shipped = engine.shipped_patch()

    assert engine.load_patch(engine.dump_patch(shipped)).balance == shipped.balance


def test_a_match_plays_by_its_own_patch():
    buffed = patch_with({f"{Q}.amounts.damage": {"base": [136]}})
    damage = [
        lane(lee_sin(Q=1), patch=each).play("Q1_CAST", "PRESS").attack().damage for each in (buffed, None)
    ]

    assert damage == near([100, 48.897])


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("tower.range", -1, "tower.range: must be above 0"),
        ("tower.attack_damage", 1e308, "tower.attack_damage: must be at most"),
        ("tower.colour", "red", "tower.colour: unknown field"),
        ("recall", ..., "recall: missing"),
        ("default_format", "blitz", "default_format: 'blitz' is not a format"),
        ("default_spells", ["flash"], "pick 2 different spells"),
        ("starting_items", ["hat"], "starting_items.0: 'hat' is not an item"),
        ("starting_items", ["sheen", "sheen"], "too many of one item"),
        ("formats.quick.start_level", 19, "there is no level 19"),
        ("levels.experience.2", 5, "levels.experience.2: 5 must be greater than the 280"),
        ("spells.smite", {}, "spells.smite: 'smite' has no behaviour"),
        ("spells.heal.amounts.health.by_level", [[5, 1], [5, 2]], "spells.heal.amounts.health.by_level"),
        ("items.boots.rarity", "mythic", "items.boots.rarity: 'mythic' is not a rarity"),
        ("items.boots.effect", "fly", "items.boots.effect: 'fly' is not an effect"),
        ("champions.lee_sin.stats.max_hp", ..., "'max_hp' is missing"),
        (Q, ..., "champions.lee_sin.skills.Q: 'Q' is missing"),
        (f"{Q}.cooldown", [1, 2], f"{Q}.cooldown: 2 values for 5 ranks"),
        (f"{Q}.amounts.damage", ..., f"{Q}.amounts.damage: 'damage' is missing"),
    ],
)
def test_bad_numbers_are_refused_with_their_place(path, value, message):
    with pytest.raises(BalanceError, match=re.escape(message)):
        patch_with({path: value})


@pytest.mark.parametrize("data", [b"", b"{", b"[]", b'{"default_format": "\xff"}'])
def test_data_that_is_no_patch_is_refused(data):
    with pytest.raises(BalanceError):
        engine.load_patch(data)
