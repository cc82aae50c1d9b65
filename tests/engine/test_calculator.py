import pytest
from msgspec.structs import replace

import engine
from engine import RED
from engine.content import CONTENT
from engine.lab import NEXT_TURN, Build, MissingError, Question, calculate
from engine.model.abilities import Ability, Action
from engine.model.effects import FOE, Damage
from engine.model.events import Attack, TowerHit
from engine.model.patch import Patch
from tests.engine.battle import FULL_KIT, face_off, lee_sin, near, patch_with, wave

SWING = "AA_CHAMP"


def build(level=1, *items, **ranks):
    return Build("lee_sin", level, items, ranks)


def ask(attacker, *steps, defender=None, patch=None, **options):
    return calculate(
        patch or engine.shipped_patch(), Question(attacker, steps, defender or build(), **options)
    )


@pytest.mark.parametrize(("items", "damage"), [((), 40.441), (("dorans_blade",), 48.897)])
def test_sonic_wave_deals_the_reference_damage(items, damage):
    assert ask(build(1, *items, Q=1), "Q1_CAST").damage == near(damage)


def test_the_reference_combo_on_a_target_with_garens_stats():
    shipped = engine.shipped_patch().balance
    garen = {"max_hp": 834.55, "armor": 44.195, "magic_resist": 34.28625}
    body = {f"champions.lee_sin.stats.{stat}": {"base": value} for stat, value in garen.items()}
    blade = {
        "items.dorans_blade.stats": {"attack_damage": shipped.items["dorans_blade"].stats["attack_damage"]}
    }
    steps = "Q1_CAST", SWING, "E1_CAST", "Q2_CAST"
    result = ask(build(3, "dorans_blade", Q=1, E=1), *steps, patch=patch_with(body | blade))
    assert result.damage == near(250.466)
    assert result.health_left == near(834.55 - 250.466)
    wave_hit = next(line for line in result.steps[0].lines if line.damage_type)
    assert [(term.field, term.value) for term in wave_hit.terms] == [
        ("base", 55),
        ("bonus_attack_damage", near(11.5)),
    ]


def test_a_combo_matches_turns_that_were_really_played():
    mine, theirs = ("serrated_dirk", "executioners_calling"), ("bramble_vest",)
    played = face_off(2, lee_sin(**FULL_KIT, items=mine), lee_sin(level=6, items=theirs))
    steps = []
    for choice in ("IGNITE", "Q1_CAST", "Q2_CAST", "ALL_IN+E1_CAST", "R_CAST"):
        played = played.play(choice, ["AA_CHAMP", "PRESS", "HARASS_POS"])
        attacks = played.events(Attack, "blue")
        assert {each.result for each in attacks} == {"hit"}
        for each in attacks:
            steps += [each.action] * (each.swings or 1)
        steps.append(NEXT_TURN)
        result = ask(build(6, *mine, **FULL_KIT), *steps, defender=build(6, *theirs))
        assert result.steps[-1].health == near(played.state.red.champion.hp / 1000)
        assert result.steps[-1].energy == near(played.state.blue.champion.energy / 1000)
    assert not any(step.remark for step in result.steps)


def test_a_trigger_has_its_own_line_and_lethality_is_shown():
    result = ask(build(1, "serrated_dirk"), SWING, defender=build(1, "bramble_vest"))
    swing, thorns, _wounds = result.steps[0].lines
    assert (swing.raw, swing.resistance, swing.modifiers, swing.dealt) == (
        89,
        66,
        {"lethality": 10},
        near(89 / 1.56),
    )
    assert (thorns.source, thorns.on_attacker, thorns.dealt) == ("bramble_vest", True, near(10 / 1.32))


def test_a_new_skill_and_a_new_trigger_need_no_change_here():
    def twice(cast, numbers):
        damage = cast.value(numbers.damage)
        yield Damage(FOE, damage, "magic")
        yield Damage(FOE, damage, "true")

    def on_hit(cast, numbers):
        yield Damage(FOE, cast.value(numbers.damage), "true")

    own = CONTENT.champions["lee_sin"]
    orb = Ability(own.skills["Q"].numbers, (Action("ORB", twice, "skillshot"),))
    content = replace(
        CONTENT,
        champions=CONTENT.champions | {"lee_sin": replace(own, skills=own.skills | {"Q": orb})},
        item_effects=CONTENT.item_effects
        | {"thorns": Ability(CONTENT.item_effects["thorns"].numbers, triggers={"hit": on_hit})},
    )
    result = ask(build(1, "bramble_vest", Q=1), "ORB", patch=Patch(engine.shipped_patch().balance, content))
    assert [line.dealt for line in result.steps[0].lines if line.damage_type] == [near(55 / 1.32), 10, 55, 10]
    assert result.health_left == near(645 - result.damage)


def test_damage_over_time_runs_to_its_end():
    result = ask(build(), "IGNITE")
    assert (result.damage, result.burn, len(result.burning)) == (0, near(70), 5)
    assert ask(build(), "IGNITE", health_share=0.05).health_left == 0


def test_minions_take_unmitigated_damage_up_to_their_health_and_no_targeted_spell():
    result = ask(build(6, Q=3), "R_CAST", "Q1_CAST", "E1_CAST", SWING, SWING, target="caster")
    assert [step.remark for step in result.steps] == ["wrong_target", None, None, None, "over"]
    assert (result.steps[1].damage, result.damage, result.steps[3].lines[0].capped) == (105, near(284), True)


@pytest.mark.parametrize(("target", "waves"), [("tower", [wave(55)]), ("lone_tower", [])])
def test_a_tower_takes_what_it_takes_in_a_match(target, waves):
    lane = face_off(0, lee_sin(items=())).where("blue", at=(55, 12)).where(RED, at=(55, 12))
    played = lane.with_waves(blue=waves).play("AA_TOWER", None)
    hit = next(each for each in played.events(TowerHit, "blue") if each.source == "champion")
    assert ask(build(), SWING, target=target).damage == near(hit.damage)


def test_steps_that_a_match_would_not_offer_are_marked():
    result = ask(build(1, Q=1), "Q2_CAST", "Q1_CAST", "Q1_CAST", "R_CAST", "POTION.health_potion")
    remarks = ["not_ready", None, "not_ready", "not_learned", "not_held"]
    assert [step.remark for step in result.steps] == remarks
    assert result.reachable
    assert not ask(build(1, Q=5), "Q1_CAST").reachable


@pytest.mark.parametrize(
    ("attacker", "step", "thing"),
    [
        (build(1, "axe"), SWING, "item"),
        (build(19), SWING, "level"),
        (build(R=4), SWING, "rank"),
        (build(), "X", "step"),
    ],
)
def test_what_the_patch_lacks_is_named(attacker, step, thing):
    with pytest.raises(MissingError) as raised:
        ask(attacker, step)
    assert raised.value.thing == thing
