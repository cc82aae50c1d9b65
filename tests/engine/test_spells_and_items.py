import pytest

from engine import BLUE, RED
from tests.engine.battle import face_off, lane, lee_sin, near

DEFENSIVE = ("barrier", "heal")


def test_only_the_two_picked_spells_are_offered():
    offered = face_off(2, lee_sin(spells=DEFENSIVE)).choices()

    assert {"WAIT+BARRIER", "WAIT+HEAL"} <= set(offered)
    assert not {"FLASH", "IGNITE"} & set(offered)


@pytest.mark.parametrize(
    ("spell", "choice", "turns"),
    [
        ("flash", "FLASH", 100),
        ("ignite", "IGNITE", 60),
        ("barrier", "WAIT+BARRIER", 60),
        ("heal", "WAIT+HEAL", 80),
    ],
)
def test_a_spell_has_its_cooldown_whatever_the_haste(spell, choice, turns):
    spells = DEFENSIVE if spell in DEFENSIVE else None
    turn = face_off(2, lee_sin(spells=spells, items=("caulfields_warhammer",))).play(choice, "WAIT")

    assert turn.blue.cooldowns == {spell: turns - 1}


@pytest.mark.parametrize(("level", "total"), [(1, 70), (5, 150), (6, 175), (18, 475)])
def test_ignite_burns_true_damage_over_five_turns(level, total):
    lit = face_off(8, lee_sin(level=level)).play("IGNITE", "WAIT")

    assert [turn.hurt(RED, "ignite") for turn in (lit, lit.idle(4), lit.idle(5))] == [total / 5, total / 5, 0]


def test_ignite_cuts_healing_by_forty_percent():
    lit = face_off(8, red=lee_sin(hp=300, spells=DEFENSIVE)).play("IGNITE", "WAIT")

    assert lit.play("WAIT", "WAIT+HEAL").red.hp == near(lit.red.hp - 14 + 0.6 * (80 + 4.5))


def test_barrier_absorbs_a_hundred():
    turn = face_off(2, lee_sin(spells=DEFENSIVE), lee_sin(R=1)).play("WAIT+BARRIER", "R_CAST")

    assert turn.blue.hp == near(725 - (195 / 1.36 - 100) + 4.5)


def test_heal_stops_at_full_health():
    assert lane(lee_sin(spells=DEFENSIVE, hp=700)).play("WAIT+HEAL", "WAIT").blue.hp == 725


def test_a_potion_is_used_up_and_heals_120_over_five_turns():
    turn = lane(lee_sin(hp=100), minions="none").play("WAIT+POTION", "WAIT").idle(5)

    assert (turn.blue.hp, turn.blue.items) == (100 + 120 + 6 * 4.5, ("dorans_blade",))


def test_a_second_potion_waits_for_the_first():
    drunk = lane(lee_sin(items=("health_potion",) * 2), minions="none").play("WAIT+POTION", "WAIT")

    assert "WAIT+POTION" not in drunk.idle(3).choices()
    assert "WAIT+POTION" in drunk.idle(4).choices()


@pytest.mark.parametrize(
    ("item", "stat", "value"),
    [
        ("dorans_blade", "max_hp", 725_000),
        ("long_sword", "attack_damage", 79),
        ("pickaxe", "bonus_attack_damage", 25),
        ("cloth_armor", "armor", 51),
        ("null_magic_mantle", "magic_resist", 52),
        ("ruby_crystal", "max_hp", 795_000),
        ("boots", "move", 22),
        ("vampiric_scepter", "life_steal", 0.07),
    ],
)
def test_an_item_gives_its_stat(item, stat, value):
    assert getattr(lane(lee_sin(items=(item,))).stats(), stat) == value


def test_life_steal_is_a_share_of_the_damage_dealt():
    turn = face_off(2, lee_sin(hp=100)).play("AA_CHAMP", "MV_DODGE")

    assert turn.blue.hp == near(100 + 0.03 * 79 / 1.36 + 4.5)


def test_lethality_ignores_armour():
    assert face_off(2, lee_sin(items=("serrated_dirk",))).play("AA_CHAMP", "WAIT").attack().damage == near(
        89 / 1.26
    )


def test_haste_shortens_a_skills_cooldown():
    hasty = lee_sin(R=1, items=("caulfields_warhammer",))

    assert face_off(2, hasty).play("R_CAST", "WAIT").blue.cooldowns["R"] == 34 - 1


def test_bramble_vest_hurts_and_wounds_one_who_swings_but_not_one_who_casts():
    start = face_off(2, lee_sin(Q=1), lee_sin(items=("bramble_vest",)))
    swung = start.play("AA_CHAMP", "WAIT")

    assert (swung.hurt(BLUE, "bramble_vest"), swung.buffs()) == (near(10 / 1.32), {"wounds"})
    assert start.play("Q1_CAST", "WAIT").hurt(BLUE, "bramble_vest") == 0


@pytest.mark.parametrize(("attack", "wounds"), [("AA_CHAMP", True), ("Q1_CAST", True), ("E1_CAST", False)])
def test_executioners_calling_wounds_with_physical_damage(attack, wounds):
    turn = face_off(2, lee_sin(Q=1, E=1, items=("executioners_calling",))).play(attack, "WAIT")

    assert ("wounds" in turn.buffs(RED)) == wounds
