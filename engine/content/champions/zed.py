from collections.abc import Iterator

from msgspec.structs import replace

from engine.model.abilities import Ability, Action, Amounts, Cast, ChampionBehaviour, health_share
from engine.model.balance import Amount
from engine.model.buffs import Buff, find, recast_tag
from engine.model.effects import FOE, SELF, Apply, Damage, Effect, GainEnergy, OpenRecast, Rest, SpendCharge
from engine.model.lane import Point, distance, mirror, step
from engine.model.units import cells, points, turns_after_this


class ContemptForTheWeak(Amounts, frozen=True):
    below_share: Amount
    max_health_share: Amount


def contempt_for_the_weak(cast: Cast, numbers: ContemptForTheWeak) -> Iterator[Effect]:
    if FOE in cast.struck and health_share(cast.foe) < cast.value(numbers.below_share):
        yield Damage(FOE, points(cast.foe.stats.max_hp) * cast.value(numbers.max_health_share), "magic")
        yield Rest(cast.slot)


class Echoed(Amounts, frozen=True):
    damage: Amount
    energy: Amount


def _refund(cast: Cast, numbers: Echoed) -> Iterator[Effect]:
    if cast.cause.echo == "too":
        yield GainEnergy(cast.value(numbers.energy))


class RazorShuriken(Echoed, frozen=True):
    pierced_share: Amount


def razor_shuriken(cast: Cast, numbers: RazorShuriken) -> Iterator[Effect]:
    damage = cast.value(numbers.damage)
    own = damage * cast.value(numbers.pierced_share) if len(cast.struck) > 1 else damage
    for target in cast.struck:
        if target != FOE or cast.cause.echo != "alone":
            yield Damage(target, own, "physical")
    if cast.cause.echo:
        yield Damage(FOE, damage, "physical")
    yield from _refund(cast, numbers)


class Shadow(Amounts, frozen=True):
    shadow_seconds: Amount


def _leave_shadow(cast: Cast, numbers: Shadow, at: Point) -> Iterator[Effect]:
    """Zed has one shadow at a time, and one swap with it."""
    length = turns_after_this(cast.value(numbers.shadow_seconds))
    yield from (SpendCharge(recast_tag(slot)) for slot in "WR")
    yield Apply(SELF, Buff("shadow", turns=length, removable=False, at=at))
    yield OpenRecast(cast.slot, length, 1)


def swap(cast: Cast, _numbers: Shadow) -> Iterator[Effect]:
    yield SpendCharge(recast_tag(cast.slot))
    if shadow := find(cast.me.buffs, "shadow"):
        yield Apply(SELF, replace(shadow, at=cast.me.start))


class LivingShadow(Shadow, frozen=True):
    throw_distance: Amount


def living_shadow(cast: Cast, numbers: LivingShadow) -> Iterator[Effect]:
    start, target = cast.me.start, mirror(cast.foe.seen_at)
    length = min(cells(cast.value(numbers.throw_distance)), max(distance(start, target) - 1, 0))
    yield from _leave_shadow(cast, numbers, step(start, target, length))


class ShadowSlash(Echoed, frozen=True):
    slow: Amount
    slow_seconds: Amount


def shadow_slash(cast: Cast, numbers: ShadowSlash) -> Iterator[Effect]:
    for target in cast.struck:
        yield Damage(target, cast.value(numbers.damage), "physical")
    if cast.cause.echo:
        length = turns_after_this(cast.value(numbers.slow_seconds))
        yield Apply(FOE, Buff("shadow_slash", "slow", cast.value(numbers.slow), length))
    yield from _refund(cast, numbers)


class DeathMark(Shadow, frozen=True):
    damage: Amount
    stored_share: Amount
    mark_seconds: Amount


def death_mark(cast: Cast, numbers: DeathMark) -> Iterator[Effect]:
    yield from _leave_shadow(cast, numbers, cast.me.start)
    for target in cast.struck:
        length = turns_after_this(cast.value(numbers.mark_seconds))
        yield Apply(target, Buff("death_mark", turns=length, removable=False))


def store_damage(cast: Cast, _numbers: DeathMark) -> Iterator[Effect]:
    cause = cast.cause
    if (cause.on_hit or not cause.chained) and (mark := find(cast.foe.buffs, "death_mark")):
        yield Apply(FOE, replace(mark, value=mark.value + cause.amount))


def burst(cast: Cast, numbers: DeathMark) -> Iterator[Effect]:
    if (mark := find(cast.foe.buffs, "death_mark")) and mark.turns == 1:
        yield Damage(
            FOE, cast.value(numbers.damage) + mark.value * cast.value(numbers.stored_share), "physical"
        )


BEHAVIOUR = ChampionBehaviour(
    passive=Ability(ContemptForTheWeak, triggers={"swing": contempt_for_the_weak}),
    skills={
        "Q": Ability(
            RazorShuriken,
            (Action("Q_CAST", razor_shuriken, "skillshot", piercing=True, sweeps=True, echoed=True),),
        ),
        "W": Ability(
            LivingShadow,
            (
                Action("W1_CAST", living_shadow, costs_swing=False),
                Action("W2_SWAP", swap, dash="swap", recast=True),
            ),
        ),
        "E": Ability(ShadowSlash, (Action("E_CAST", shadow_slash, "area", costs_swing=False, echoed=True),)),
        "R": Ability(
            DeathMark,
            (
                Action("R1_CAST", death_mark, "targeted", dash="pursue", homing=True),
                Action("R2_SWAP", swap, dash="swap", recast=True),
            ),
            {"hit": store_damage, "turn_end": burst},
        ),
    },
)
