from collections.abc import Iterator

from engine.model.abilities import Ability, Action, Amounts, Cast, ChampionBehaviour, missing_health
from engine.model.balance import Amount
from engine.model.buffs import LASTING, Buff, find, stacks
from engine.model.choices import BASIC_ATTACK
from engine.model.effects import FOE, SELF, Apply, Damage, Effect, Heal, Knockback, SpendCharge
from engine.model.lane import WIDTH
from engine.model.units import turns, turns_after_this

_CUTS = frozenset({BASIC_ATTACK, "Q_CAST", "R_CAST"})


class Hemorrhage(Amounts, frozen=True):
    damage: Amount
    seconds: Amount
    stacks: Amount
    might: Amount
    might_seconds: Amount


def hemorrhage(cast: Cast, numbers: Hemorrhage) -> Iterator[Effect]:
    if cast.cause.source not in _CUTS or cast.cause.why == "too_close":
        return
    most, length = max(int(cast.value(numbers.stacks)), 1), max(turns(cast.value(numbers.seconds)), 1)
    bleed = Buff("hemorrhage", "bleed", cast.value(numbers.damage) / length, length, "add", most, renews=True)
    for _ in range(most if find(cast.me.buffs, "noxian_might") else 1):
        yield Apply(FOE, bleed)
    if stacks(cast.foe.buffs, "hemorrhage") == most:
        length = turns_after_this(cast.value(numbers.might_seconds))
        yield Apply(SELF, Buff("noxian_might", "attack_damage", cast.value(numbers.might), length))


class Decimate(Amounts, frozen=True):
    damage: Amount
    handle_share: Amount
    heal_share: Amount


def decimate(cast: Cast, numbers: Decimate) -> Iterator[Effect]:
    for target in cast.struck:
        by_handle = target == FOE and cast.cause.why == "too_close"
        share = cast.value(numbers.handle_share) if by_handle else 1
        yield Damage(target, cast.value(numbers.damage) * share, "physical")
        if target == FOE and not by_handle:
            yield Heal(missing_health(cast.me) * cast.value(numbers.heal_share))


class CripplingStrike(Amounts, frozen=True):
    damage: Amount
    seconds: Amount
    slow: Amount
    slow_seconds: Amount


def ready_strike(cast: Cast, numbers: CripplingStrike) -> Iterator[Effect]:
    yield Apply(SELF, Buff("crippling_strike", turns=turns(cast.value(numbers.seconds)), charges=1))


def crippling_strike(cast: Cast, numbers: CripplingStrike) -> Iterator[Effect]:
    for target in cast.struck if find(cast.me.buffs, "crippling_strike") else ():
        length = turns_after_this(cast.value(numbers.slow_seconds))
        yield SpendCharge("crippling_strike")
        yield Damage(target, cast.value(numbers.damage), "physical")
        yield Apply(target, Buff("crippled", "slow", cast.value(numbers.slow), length))


class Apprehend(Amounts, frozen=True):
    penetration_share: Amount
    slow: Amount
    slow_seconds: Amount


def apprehend(cast: Cast, numbers: Apprehend) -> Iterator[Effect]:
    for target in cast.struck:
        length = turns_after_this(cast.value(numbers.slow_seconds))
        yield Knockback(-WIDTH)
        yield Apply(target, Buff("apprehended", "slow", cast.value(numbers.slow), length))


def sharpen(cast: Cast, numbers: Apprehend) -> Iterator[Effect]:
    edge = Buff(
        "keen_edge", "armor_penetration", cast.value(numbers.penetration_share), LASTING, removable=False
    )
    if edge not in cast.me.buffs:
        yield Apply(SELF, edge)


class NoxianGuillotine(Amounts, frozen=True):
    damage: Amount
    stack_share: Amount


def noxian_guillotine(cast: Cast, numbers: NoxianGuillotine) -> Iterator[Effect]:
    for target in cast.struck:
        bonus = stacks(cast.foe.buffs, "hemorrhage") * cast.value(numbers.stack_share)
        yield Damage(target, cast.value(numbers.damage) * (1 + bonus), "true")


BEHAVIOUR = ChampionBehaviour(
    passive=Ability(Hemorrhage, triggers={"hit": hemorrhage}),
    skills={
        "Q": Ability(Decimate, (Action("Q_CAST", decimate, "area"),)),
        "W": Ability(
            CripplingStrike,
            (Action("W_CAST", ready_strike, costs_swing=False, stances=("ALL_IN",)),),
            {"swing": crippling_strike},
        ),
        "E": Ability(
            Apprehend, (Action("E_CAST", apprehend, "area", spares_minions=True),), {"turn_start": sharpen}
        ),
        "R": Ability(NoxianGuillotine, (Action("R_CAST", noxian_guillotine, "targeted"),)),
    },
)
