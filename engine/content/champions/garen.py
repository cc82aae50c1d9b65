from collections.abc import Iterator

from engine.model.abilities import Ability, Action, Amounts, Cast, ChampionBehaviour, missing_health
from engine.model.balance import Amount
from engine.model.buffs import LASTING, Buff, find
from engine.model.effects import FOE, SELF, Apply, Cleanse, Damage, Disable, Effect, SpendCharge
from engine.model.units import points, turns, turns_after_this


class Perseverance(Amounts, frozen=True):
    regen_share: Amount
    quiet_seconds: Amount


def persevere(cast: Cast, numbers: Perseverance) -> Iterator[Effect]:
    if missing_health(cast.me) and not find(cast.me.buffs, "disturbed"):
        regen = points(cast.me.stats.max_hp) * cast.value(numbers.regen_share)
        yield Apply(SELF, Buff("perseverance", "hp_regen", regen, turns=2))


def disturb(cast: Cast, numbers: Perseverance) -> Iterator[Effect]:
    if find(cast.me.buffs, "perseverance"):
        yield Cleanse("perseverance")
    yield Apply(SELF, Buff("disturbed", turns=turns(cast.value(numbers.quiet_seconds))))


class DecisiveStrike(Amounts, frozen=True):
    damage: Amount
    seconds: Amount
    silence_seconds: Amount
    speed_share: Amount
    speed_seconds: Amount


def charge(cast: Cast, numbers: DecisiveStrike) -> Iterator[Effect]:
    speed, length = 1 + cast.value(numbers.speed_share), turns(cast.value(numbers.speed_seconds))
    yield Cleanse(stat="slow")
    yield Apply(SELF, Buff("decisive_run", "move_speed", speed, length, "multiply"))
    yield Apply(SELF, Buff("decisive_strike", turns=turns(cast.value(numbers.seconds)), charges=1))


def decisive_strike(cast: Cast, numbers: DecisiveStrike) -> Iterator[Effect]:
    for target in cast.struck if find(cast.me.buffs, "decisive_strike") else ():
        yield SpendCharge("decisive_strike")
        yield Damage(target, cast.value(numbers.damage), "physical")
        if target == FOE:
            yield Disable("silence", cast.value(numbers.silence_seconds))


class Courage(Amounts, frozen=True):
    guard_share: Amount
    seconds: Amount
    shield: Amount
    tenacity_share: Amount
    resist: Amount
    max_resist: Amount


def courage(cast: Cast, numbers: Courage) -> Iterator[Effect]:
    taken, length = 1 - cast.value(numbers.guard_share), turns(cast.value(numbers.seconds))
    yield Apply(SELF, Buff("courage", "damage_taken", taken, length, "multiply"))
    yield Apply(SELF, Buff("courage_shield", "shield", cast.value(numbers.shield)))
    yield Apply(SELF, Buff("courage_shield", "tenacity", cast.value(numbers.tenacity_share)))


def harden(cast: Cast, numbers: Courage) -> Iterator[Effect]:
    earned = find(cast.me.buffs, "hardened")
    resist = min((earned.value if earned else 0) + cast.value(numbers.resist), cast.value(numbers.max_resist))
    yield Apply(SELF, Buff("hardened", "armor", resist, LASTING, removable=False))
    yield Apply(SELF, Buff("hardened", "magic_resist", resist, LASTING, removable=False))


class Judgment(Amounts, frozen=True):
    damage: Amount
    spins: Amount
    runner_spins: Amount
    shred_share: Amount
    shred_seconds: Amount


def judgment(cast: Cast, numbers: Judgment) -> Iterator[Effect]:
    for target in cast.struck:
        ran = target == FOE and cast.cause.why == "caught"
        spins = cast.value(numbers.runner_spins if ran else numbers.spins)
        yield Damage(target, spins * cast.value(numbers.damage), "physical")
        if not ran:
            left, length = 1 - cast.value(numbers.shred_share), cast.value(numbers.shred_seconds)
            yield Apply(target, Buff("judgment", "armor", left, turns_after_this(length), "multiply"))


class DemacianJustice(Amounts, frozen=True):
    damage: Amount
    missing_health_share: Amount


def demacian_justice(cast: Cast, numbers: DemacianJustice) -> Iterator[Effect]:
    for target in cast.struck:
        bonus = missing_health(cast.foe) * cast.value(numbers.missing_health_share)
        yield Damage(target, cast.value(numbers.damage) + bonus, "true")


BEHAVIOUR = ChampionBehaviour(
    passive=Ability(Perseverance, triggers={"turn_start": persevere, "struck": disturb}),
    skills={
        "Q": Ability(
            DecisiveStrike,
            (Action("Q_CAST", charge, costs_swing=False, stances=("ALL_IN", "RETREAT")),),
            {"swing": decisive_strike},
        ),
        "W": Ability(Courage, (Action("W_CAST", courage, costs_swing=False),), {"last_hit": harden}),
        "E": Ability(Judgment, (Action("E_CAST", judgment, "area", replaces_swings=True),)),
        "R": Ability(DemacianJustice, (Action("R_CAST", demacian_justice, "targeted"),)),
    },
)
