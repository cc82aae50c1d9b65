import msgspec
import pytest

from engine.bots import Decision
from engine.challenges.handicaps import Handicap
from engine.challenges.run import Run, follow
from engine.challenges.stage import Opponent, Stage, Verdict
from engine.content import shipped_document
from engine.model.errors import RuleError
from engine.patches import load_patch
from tests.challenges.stages import PATCH, condition, stage

KIT = {"skills": {"Q": 1, "W": 1, "E": 1}}
CLOSE = {"blue": {**KIT, "at": (29, 12)}, "red": {**KIT, "at": (31, 12)}, "minions": "none"}


def played(each, *choices, patch=PATCH):
    return follow(each, patch, tuple(map(Decision, choices)))


def standing(run, text):
    return condition(text).standing(run.progress, run.state)


def test_a_skill_and_the_swings_of_an_all_in_are_two_hits():
    run = played(stage(**CLOSE), "ALL_IN+E1_CAST")
    assert run.progress.landed == ("E1_CAST", "AA_CHAMP")
    assert [standing(run, each) for each in ("hits 2", "hits 3", "untouched")] == ["met", "open", "kept"]


def test_ignite_counts_as_damage_while_it_burns():
    first, second = (played(stage(**CLOSE), "IGNITE", *rest) for rest in ((), ("RETREAT",)))
    assert second.progress.damage == pytest.approx(2 * first.progress.damage) != 0
    assert standing(second, "no_ignite") == "broken"


def test_a_skillshot_that_a_minion_takes_is_wasted_by_one_and_evaded_by_the_other():
    mine = played(stage(blue=KIT), "Q1_CAST").progress
    theirs = played(stage(red=KIT, script=[["Q1_CAST"]]), "WAIT").progress
    assert (mine.wasted, mine.evaded, theirs.wasted, theirs.evaded) == (1, 0, 0, 1)


def test_a_skill_cast_at_the_wave_is_neither_wasted_nor_evaded():
    ahri = {"champion": "ahri", **KIT}
    blue, red = {**ahri, "at": (27, 12)}, {**ahri, "at": (33, 12)}
    mine = played(stage(blue=blue, red=red, script=[["MV_DODGE"]]), "CS_PUSH+Q_CAST").progress
    theirs = played(stage(blue=blue, red=red, script=[["CS_PUSH+Q_CAST"]]), "MV_DODGE").progress
    assert (mine.wasted, mine.landed, theirs.evaded, theirs.hits_taken) == (0, (), 0, 0)


def test_only_a_flash_that_escapes_an_attack_is_a_dodge():
    assert standing(played(stage(**CLOSE), "FLASH"), "flash_dodge") == "open"
    assert standing(played(stage(**CLOSE, bot="habit:ALL_IN"), "FLASH"), "flash_dodge") == "met"


def test_the_tower_counts_for_whoever_hits_it_and_whoever_it_shoots():
    mine = played(stage(blue={"at": (50, 12)}), "AA_TOWER").progress
    theirs = played(stage(red={"at": (10, 12)}, bot="habit:AA_TOWER"), "WAIT").progress
    assert (mine.tower_shots, theirs.tower_shots, theirs.tower_damage, theirs.damage) == (1, 0, 0, 0)
    assert mine.tower_damage > 0


def test_a_potion_is_known_by_its_effect_whatever_its_name():
    document = msgspec.json.decode(msgspec.json.encode(shipped_document()))
    document["items"]["tonic"] = document["items"]["health_potion"]
    patch = load_patch(msgspec.json.encode(document))
    run = played(stage(blue={"items": ["tonic"]}), "RETREAT+POTION-tonic", patch=patch)
    assert standing(run, "no_potion") == "broken"


def test_health_that_fell_below_the_mark_stays_broken_after_healing():
    hurt = stage(blue={"hp": 100, "spells": ["heal", "flash"]})
    run = played(hurt, "RETREAT+HEAL")
    assert run.state.blue.champion.hp > 200_000
    assert standing(run, "health_above 20") == "broken"


def test_a_goal_met_on_the_turn_of_the_players_death_does_not_count():
    dying = stage("hits 1", bot="habit:ALL_IN", **{**CLOSE, "blue": {"at": (29, 12), "hp": 1}})
    assert played(dying, "AA_CHAMP").verdict == Verdict(False)


def test_whoever_was_to_survive_may_win_instead():
    weak = {**CLOSE, "red": {"at": (31, 12), "hp": 1}}
    assert played(stage("survive 5", **weak), "ALL_IN").verdict == Verdict(True)
    assert played(stage("last_hits 1", **weak), "ALL_IN").verdict == Verdict(False)


def test_the_turn_that_the_player_dies_in_is_not_survived():
    dying = {**CLOSE, "blue": {"at": (29, 12), "hp": 1}}
    run = played(
        msgspec.structs.replace(stage("survive 1", **dying), opponent=Opponent("habit:ALL_IN")), "WAIT"
    )
    assert (run.verdict, standing(run, "survive 1")) == (Verdict(False), "open")


def test_a_seal_covers_every_form_of_its_action():
    skill, potion = Handicap("sealed", part="Q1_CAST"), Handicap("sealed", part="POTION")
    assert all(map(skill.forbids, ("Q1_CAST", "ALL_IN+Q1_CAST", "Q1_BUSH")))
    assert potion.forbids("WAIT+POTION-tonic")
    assert not skill.forbids("Q2_CAST")


def test_a_menu_with_nothing_legal_lets_the_player_only_mark_time():
    narrow = stage(menu=["AA_TOWER"], handicap={"kind": "sealed", "part": "RETREAT"})
    assert narrow.terms.offered(narrow.position(PATCH)) == ["WAIT"]
    with pytest.raises(RuleError, match="turn 1: FLASH is not offered"):
        played(narrow, "FLASH")


def test_the_opponent_cannot_tell_where_in_the_bush_the_player_went():
    hidden = stage(blue={"at": (19, 4)}, red=KIT, bot="normal")
    run = played(hidden, "BUSH_IN")
    assert run.state.blue.champion.at != run.state.blue.seen.at
    assert run.seen is None


def test_a_script_falls_back_on_the_bot_and_keeps_its_skills():
    scripted = stage(script=[["AA_TOWER", "Q1_CAST"], ["AA_TOWER"]], bot="habit:RETREAT")
    first = Run.start(scripted, PATCH).reply()
    assert (first.choice, len(first.learn)) == ("Q1_CAST", 3)
    assert played(scripted, "WAIT").reply().choice == "RETREAT"


def test_a_stage_comes_back_from_its_json():
    boss = stage("kill", "land 2 Q1_CAST", handicap={"kind": "wounded", "amount": 50})
    assert msgspec.json.decode(msgspec.json.encode(boss), type=Stage) == boss
    assert Run.start(boss, PATCH).progress.lowest_health == pytest.approx(50, abs=0.01)
