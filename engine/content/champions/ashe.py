from collections.abc import Iterator

from engine.model.abilities import Ability, Action, Amounts, Cast, ChampionBehaviour
from engine.model.balance import Amount
from engine.model.buffs import Buff, find
from engine.model.effects import FOE, SELF, Apply, Cleanse, Damage, Disable, Effect
from engine.model.units import cells, turns, turns_after_this


class Slowing(Amounts, frozen=True):
    slow: Amount
    slow_seconds: Amount


def _slow(tag: str, cast: Cast, numbers: Slowing) -> Effect:
    length = turns_after_this(cast.value(numbers.slow_seconds))
    return Apply(FOE, Buff(tag, "slow", cast.value(numbers.slow), length))


def frost_shot(cast: Cast, numbers: Slowing) -> Iterator[Effect]:
    if FOE in cast.struck:
        yield _slow("frost", cast, numbers)


class RangersFocus(Amounts, frozen=True):
    stacks: Amount
    stack_seconds: Amount
    attack_speed: Amount
    damage_share: Amount
    seconds: Amount


def rangers_focus(cast: Cast, numbers: RangersFocus) -> Iterator[Effect]:
    speed, length = cast.value(numbers.attack_speed), turns(cast.value(numbers.seconds))
    yield Cleanse("focused")
    yield Apply(SELF, Buff("arrow_flurry", "bonus_attack_speed", speed, length))


def gather_focus(cast: Cast, numbers: RangersFocus) -> Iterator[Effect]:
    buffs, length = cast.me.buffs, turns_after_this(cast.value(numbers.stack_seconds))
    if find(buffs, "arrow_flurry"):
        for target in cast.struck:
            yield Damage(target, cast.me.stats.attack_damage * cast.value(numbers.damage_share), "physical")
        return
    count = focus.charges + 1 if (focus := find(buffs, "focus")) else 1
    if count >= cast.value(numbers.stacks) or find(buffs, "focused"):
        yield Cleanse("focus")
        yield Apply(SELF, Buff("focused", turns=length))
    else:
        yield Apply(SELF, Buff("focus", turns=length, charges=count))


class Volley(Slowing, frozen=True):
    damage: Amount


def volley(cast: Cast, numbers: Volley) -> Iterator[Effect]:
    for target in cast.struck:
        yield Damage(target, cast.value(numbers.damage), "physical")
    if FOE in cast.struck:
        yield _slow("deep_frost", cast, numbers)


class Hawkshot(Amounts, frozen=True):
    seconds: Amount


def hawkshot(cast: Cast, numbers: Hawkshot) -> Iterator[Effect]:
    yield Apply(FOE, Buff("hawkshot", "revealed", 1.0, turns_after_this(cast.value(numbers.seconds))))


class CrystalArrow(Slowing, frozen=True):
    damage: Amount
    stun_seconds: Amount
    max_stun_seconds: Amount
    max_stun_distance: Amount


def crystal_arrow(cast: Cast, numbers: CrystalArrow) -> Iterator[Effect]:
    for target in cast.struck:
        shortest, longest = cast.value(numbers.stun_seconds), cast.value(numbers.max_stun_seconds)
        flight = min(cast.gap / max(cells(cast.value(numbers.max_stun_distance)), 1), 1)
        yield Damage(target, cast.value(numbers.damage), "magic")
        yield Disable("stun", shortest + (longest - shortest) * flight)
        yield _slow("deep_frost", cast, numbers)


BEHAVIOUR = ChampionBehaviour(
    passive=Ability(Slowing, triggers={"swing": frost_shot}),
    skills={
        "Q": Ability(
            RangersFocus,
            (Action("Q_CAST", rangers_focus, costs_swing=False, only_during="focused", opens_fire=True),),
            {"swing": gather_focus},
        ),
        "W": Ability(Volley, (Action("W_CAST", volley, "skillshot", sweeps=True),)),
        "E": Ability(Hawkshot, (Action("E_CAST", hawkshot, costs_swing=False, scouts=True),)),
        "R": Ability(CrystalArrow, (Action("R_CAST", crystal_arrow, "skillshot", piercing=True),)),
    },
)
