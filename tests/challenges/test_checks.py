from typing import get_args

import pytest
from msgspec.structs import replace

from engine.challenges.checks import cautions, faults
from engine.challenges.faults import Code, Fault
from engine.challenges.reach import strongest
from engine.challenges.run import follow
from engine.challenges.solver import solve
from tests.challenges.stages import PATCH, feats_done, random_play, random_stage, stage

AT_HOME = [("RECALL", "RETREAT")] * 3
SEALED_FLASH = {"kind": "sealed", "part": "FLASH"}

REFUSED = [
    ("goal", "unknown_kind", stage("dance")),
    ("goal", "unknown_action", stage("land 1 Q_CAST")),
    ("opponent", "unknown_bot", stage(bot="normal:sleepy")),
    ("opponent", "unknown_choice", stage(bot="habit:NAP")),
    ("opponent", "unknown_choice", stage(script=[["Q_CAST"]])),
    ("menu", "unknown_choice", stage(menu=["ALL_IN", "NAP"])),
    ("handicap", "unknown_choice", stage(handicap={"kind": "sealed", "part": "GHOST"})),
    ("stars.0", "missing_amount", stage("kill", "within -1")),
    ("handicap", "missing_amount", stage(handicap={"kind": "wounded"})),
    ("goal", "needless_amount", stage("kill 2")),
    ("stars.0", "amount_too_large", stage("kill", "health_above 100")),
    ("handicap", "amount_too_large", stage(handicap={"kind": "cs_behind", "amount": 30})),
    ("goal", "missing_action", stage("land 1")),
    ("goal", "needless_action", stage("hits 1 Q1_CAST")),
    ("goal", "restraint_as_goal", stage("untouched")),
    ("stars.1", "duplicate", stage("kill", "no_flash", "no_flash")),
    ("stars.0", "exclusive_pair", stage("kill", "win_by_tower")),
    ("stars.1", "exclusive_pair", stage("kill", "survive 8", "within 5")),
    ("stars.0", "exclusive_pair", stage("ambushes 1", "ambushes 2")),
    ("scenario", "bad_scenario", stage(blue={"champion": "nobody"})),
    ("scenario", "finished_position", stage(red={"cs": 30})),
    (
        "scenario",
        "player_at_base",
        replace(base := stage(blue={"at": (3, 12)}), scenario=replace(base.scenario, turns=AT_HOME)),
    ),
    ("opponent", "searching_bot", stage(bot="hard:diver")),
    ("stars.0", "spell_missing", stage("kill", "flash_dodge", blue={"spells": ["ignite", "heal"]})),
    ("stars.0", "sealed", stage("kill", "flash_dodge", handicap=SEALED_FLASH)),
    ("goal", "off_menu", stage("flash_dodge", menu=["WAIT"])),
    (
        "goal",
        "on_cooldown",
        replace(base := stage("flash_dodge"), scenario=replace(base.scenario, turns=[("FLASH", "WAIT")])),
    ),
    ("goal", "skill_out_of_reach", stage("land 1 R_CAST")),
    ("goal", "tower_out_of_reach", stage("win_by_tower", turns=2)),
    ("stars.0", "tower_out_of_reach", stage("win_by_tower", "within 2", turns=30)),
    ("goal", "too_few_minions", stage("last_hits 7", turns=8)),
    ("goal", "too_few_minions", stage("win_by_cs", turns=20)),
    ("goal", "too_few_turns", stage("survive 11")),
    ("stars.0", "too_few_turns", stage("survive 2", "ambushes 3")),
    (
        "stars.0",
        "already_broken",
        stage("kill", "health_above 60", handicap={"kind": "wounded", "amount": 50}),
    ),
    ("stars.0", "star_cannot_fail", stage("kill", "no_potion", blue={"items": []})),
    ("stars.0", "star_cannot_fail", stage("kill", "no_flash", handicap=SEALED_FLASH)),
    ("stars.0", "star_cannot_fail", stage("kill", "within 10")),
    ("stars.0", "star_cannot_fail", stage("kill", "win")),
    ("stars.0", "star_cannot_fail", stage("last_hits 3", "last_hits 2")),
]


@pytest.mark.parametrize(("field", "code", "refused"), REFUSED, ids=[code for _, code, _ in REFUSED])
def test_a_faulty_stage_is_refused_for_its_one_reason(field, code, refused):
    assert [(fault.field, fault.code) for fault in faults(refused, PATCH)] == [(field, code)]


def test_every_code_has_an_example():
    assert {code for _, code, _ in REFUSED} == set(get_args(Code)) - {"hard_pair", "hard_loadout"}


def test_a_fault_carries_its_figures():
    facts = {"kind": "last_hits", "needed": 13, "most": 12, "turns": 9}
    assert faults(stage("last_hits 13", turns=9), PATCH) == [Fault("goal", "too_few_minions", facts)]


def test_a_hard_pair_is_only_a_caution():
    hard = stage("kill", "no_ignite", handicap={"kind": "wounded", "amount": 50})
    assert cautions(hard, PATCH) == [
        Fault("stars.0", "hard_pair", {"kind": "no_ignite", "other": "kill"}),
        Fault("goal", "hard_loadout", {"kind": "kill", "trait": "handicap", "name": "wounded"}),
    ]


def assert_allows_what_was_done(run):
    for feat in feats_done(run):
        terms = replace(run.stage.terms, goal=feat, turn_limit=run.progress.turns)
        assert faults(replace(run.stage, terms=terms), PATCH) == [], (run.stage, run.line)


def test_nothing_that_random_play_achieves_is_refused():
    for seed in range(60):
        played = random_stage(seed)
        start = played.position(PATCH)
        for run in random_play(played, seed):
            body, best = run.state.blue.champion.stats(PATCH), strongest(start, run.progress.turns)
            assert body.attack_damage <= best.attack_damage
            assert body.swings_per_turn <= best.swings_per_turn
        assert_allows_what_was_done(run)


@pytest.mark.parametrize("champion", PATCH.balance.champions)
def test_a_siege_that_the_solver_finds_is_not_refused(champion):
    siege = stage("win_by_tower", turns=20, bot="habit:RETREAT", blue={"champion": champion, "level": 9})
    assert_allows_what_was_done(follow(siege, PATCH, solve(siege, PATCH)))
