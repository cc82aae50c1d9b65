from itertools import combinations, product

from engine.challenges.conditions import KINDS, Condition
from engine.challenges.matrix import (
    _PAIRS,
    _WITH_TRAIT,
    Trait,
    between,
    between_conditions,
    traits,
    traits_of,
    with_loadout,
)
from tests.challenges.stages import PATCH, condition, feats_done, random_play, random_stage


def test_the_matrix_is_symmetric_and_uses_every_relation():
    assert all(between(a, b) == between(b, a) for a, b in product(KINDS, KINDS))
    assert {between(a, b) for a, b in combinations(KINDS, 2)} == {
        "exclusive",
        "hard",
        "neutral",
        "synergistic",
    }


def test_the_tables_name_only_real_kinds():
    rows = [*_PAIRS.values(), *_WITH_TRAIT.values()]
    assert {kind for row in rows for kinds in row.values() for kind in kinds.split()} | set(_PAIRS) <= set(
        KINDS
    )


def test_every_champion_and_handicap_is_a_trait():
    columns = traits(PATCH)
    assert {each.name for each in columns if each.kind == "champion"} == set(PATCH.balance.champions)
    assert Trait("handicap", "wounded") in columns
    assert with_loadout("flash_dodge", Trait("no_spell", "flash")) == "exclusive"


def test_amounts_and_actions_can_make_a_pair_exclusive():
    pairs = [("survive 8", "within 5"), ("survive 5", "within 5"), ("no_ignite", "land 1 IGNITE")]
    relations = [between_conditions(condition(a), condition(b)) for a, b in pairs]
    assert relations == ["exclusive", "hard", "exclusive"]


def test_random_play_never_meets_an_exclusive_pair():
    restraints = [Condition(name) for name, kind in KINDS.items() if not (kind.is_feat or kind.takes_amount)]
    met = set()
    for seed in range(250):
        played = random_stage(seed)
        *_, run = random_play(played, seed)
        kept = [each for each in restraints if each.holds(run.progress, run.state)]
        held = [*feats_done(run), *kept, Condition("within", run.progress.turns)]
        met |= {each.kind for each in held}
        assert [pair for pair in combinations(held, 2) if between_conditions(*pair) == "exclusive"] == []
        # Beside a loadout, an exclusive feat is never met and an exclusive restraint never broken.
        for kind, trait in product(KINDS, traits_of(played.position(PATCH), played.terms.handicap)):
            if with_loadout(kind, trait) == "exclusive":
                assert not Condition(kind).count(run.progress, run.state)
    assert met >= {"kill", "win_by_tower", "win_by_cs", "flash_dodge", "no_flash"}
