from collections.abc import Iterator

from engine.model.abilities import Ability, Action, Amounts, Cast, ChampionBehaviour
from engine.model.balance import Amount
from engine.model.buffs import Buff, find
from engine.model.effects import (
    FOE,
    SELF,
    Apply,
    Damage,
    Effect,
    GainEnergy,
    Knockback,
    OpenRecast,
    SpendCharge,
)
from engine.model.units import cells, turns, turns_after_this


class Flurry(Amounts, frozen=True):
    attack_speed: Amount
    attacks: Amount
    seconds: Amount
    first_energy: Amount
    later_energy: Amount


def start_flurry(cast: Cast, numbers: Flurry) -> Iterator[Effect]:
    speed, length = cast.value(numbers.attack_speed), turns_after_this(cast.value(numbers.seconds))
    yield Apply(
        SELF, Buff("flurry", "bonus_attack_speed", speed, length, charges=int(cast.value(numbers.attacks)))
    )


def spend_flurry(cast: Cast, numbers: Flurry) -> Iterator[Effect]:
    if flurry := find(cast.me.buffs, "flurry"):
        is_first = flurry.charges == cast.value(numbers.attacks)
        yield GainEnergy(cast.value(numbers.first_energy if is_first else numbers.later_energy))
        yield SpendCharge("flurry")


class SonicWave(Amounts, frozen=True):
    damage: Amount
    mark_seconds: Amount
    missing_health_bonus: Amount


def sonic_wave(cast: Cast, numbers: SonicWave) -> Iterator[Effect]:
    for target in cast.struck:
        yield Damage(target, cast.value(numbers.damage), "physical")
    if cast.landed:
        yield Apply(
            FOE, Buff("sonic_mark", "revealed", 1.0, turns_after_this(cast.value(numbers.mark_seconds)))
        )
        yield OpenRecast(cast.slot)


def resonating_strike(cast: Cast, numbers: SonicWave) -> Iterator[Effect]:
    missing = 1 - cast.foe.hp / cast.foe.stats.max_hp
    for target in cast.struck:
        bonus = missing * cast.value(numbers.missing_health_bonus)
        yield Damage(target, cast.value(numbers.damage) * (1 + bonus), "physical")


class Safeguard(Amounts, frozen=True):
    shield: Amount
    shield_seconds: Amount
    vamp: Amount
    vamp_seconds: Amount


def safeguard_self(cast: Cast, numbers: Safeguard) -> Iterator[Effect]:
    length = turns(cast.value(numbers.shield_seconds))
    yield Apply(SELF, Buff("safeguard", "shield", cast.value(numbers.shield), length))
    yield OpenRecast(cast.slot)


def safeguard_minion(cast: Cast, _numbers: Safeguard) -> Iterator[Effect]:
    yield OpenRecast(cast.slot)


def iron_will(cast: Cast, numbers: Safeguard) -> Iterator[Effect]:
    vamp, length = cast.value(numbers.vamp), turns(cast.value(numbers.vamp_seconds))
    yield Apply(SELF, Buff("iron_will", "life_steal", vamp, length))
    yield Apply(SELF, Buff("iron_will", "spell_vamp", vamp, length))


class Tempest(Amounts, frozen=True):
    damage: Amount
    mark_seconds: Amount
    slow: Amount
    slow_seconds: Amount


def tempest(cast: Cast, numbers: Tempest) -> Iterator[Effect]:
    mark = Buff("tempest_mark", turns=turns_after_this(cast.value(numbers.mark_seconds)))
    for target in cast.struck:
        yield Damage(target, cast.value(numbers.damage), "magic")
        yield Apply(target, mark)
    if cast.landed:
        yield OpenRecast(cast.slot)


def cripple(cast: Cast, numbers: Tempest) -> Iterator[Effect]:
    length = turns_after_this(cast.value(numbers.slow_seconds))
    for target in cast.struck:
        yield Apply(target, Buff("cripple", "slow", cast.value(numbers.slow), length))


class DragonsRage(Amounts, frozen=True):
    damage: Amount
    knockback: Amount


def dragons_rage(cast: Cast, numbers: DragonsRage) -> Iterator[Effect]:
    for target in cast.struck:
        yield Damage(target, cast.value(numbers.damage), "physical")
        yield Knockback(cells(cast.value(numbers.knockback)))


BEHAVIOUR = ChampionBehaviour(
    passive=Ability(Flurry, triggers={"cast": start_flurry, "swing": spend_flurry}),
    skills={
        "Q": Ability(
            SonicWave,
            (
                Action("Q1_CAST", sonic_wave, "skillshot"),
                Action("Q2_CAST", resonating_strike, "targeted", dash="pursue", homing=True, recast=True),
            ),
        ),
        "W": Ability(
            Safeguard,
            (
                Action("W1_SELF", safeguard_self),
                Action("W1_MINION", safeguard_minion, dash="to_minion"),
                Action("W2_CAST", iron_will, recast=True),
            ),
        ),
        "E": Ability(
            Tempest,
            (
                Action("E1_CAST", tempest, "area"),
                Action("E2_CAST", cripple, "area", recast=True, costs_swing=False, needs_mark="tempest_mark"),
            ),
        ),
        "R": Ability(DragonsRage, (Action("R_CAST", dragons_rage, "targeted"),)),
    },
)
