"""Watching abilities while the rules carry them out, to show how each number came about."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from engine.model.abilities import Amounts, Behaviour, Cast
from engine.model.balance import Amount
from engine.model.buffs import Buff, Stat
from engine.model.choices import BASIC_ATTACK, Move
from engine.model.effects import SELF, Apply, Damage, DamageType, Effect, Heal, Minion
from engine.model.patch import kit
from engine.model.stats import Stats
from engine.model.units import points
from engine.rules.fighter import Fighter

_FACTORS = ("_share", "_bonus", "spins")


class Term(Struct, frozen=True):
    """What one field of an `Amount` adds. With a `ratio`, the field is named after the stat it scales."""

    field: str
    value: float
    ratio: float | None = None


class Line(Struct, kw_only=True):
    """One effect: damage if it has a `damage_type`, else a `buff`, else healing.

    `raw` differs from the sum of its `terms` where the ability has a rule of its own. `resistance` is
    None where none applies, and `capped` says that a minion had no more health to lose. `factors` are the
    ability's other numbers that went into that rule, and `modifiers` the stats that changed what was dealt.
    """

    source: str
    triggered: bool
    on_attacker: bool
    raw: float
    terms: tuple[Term, ...] = ()
    buff: Buff | None = None
    damage_type: DamageType | None = None
    resistance: float | None = None
    factors: dict[str, float] = {}
    modifiers: dict[Stat, float] = {}
    share: float = 1  # What a tower takes of it.
    dealt: float = 0
    capped: bool = False


# By the name of each amount that an ability has read.
_Read = dict[str, tuple[Term, ...]]


class _WatchedCast(Cast, frozen=True, kw_only=True):
    amounts: Amounts
    read: _Read

    def value(self, amount: Amount) -> float:
        terms = []
        for field, given in asdict(amount).items():
            if part := Cast.value(self, Amount(**{field: given})):
                terms.append(Term(field, part, None if isinstance(given, tuple) else given))
        name = next((name for name, each in asdict(self.amounts).items() if each is amount), "")
        self.read[name] = tuple(terms)
        return Cast.value(self, amount)


def total(terms: tuple[Term, ...]) -> float:
    return sum(term.value for term in terms)


def note_defences(line: Line, victim: Stats, attacker: Stats | None) -> None:
    """What stands between a champion and this damage."""
    if line.damage_type == "true":
        return
    physical = line.damage_type == "physical"
    line.resistance = victim.armor if physical else victim.magic_resist
    found: dict[Stat, float] = {}
    if attacker and physical:
        found = {"armor_penetration": attacker.armor_penetration, "lethality": attacker.lethality}
    found["damage_dealt"] = attacker.damage_dealt - 1 if attacker else 0
    found["damage_taken"] = victim.damage_taken - 1
    found["attack_guard"] = victim.attack_guard if line.source == BASIC_ATTACK else 0
    line.modifiers = {stat: value for stat, value in found.items() if value}


class Watcher:
    """Damage is measured, as what its victim lost while the rules dealt with it, and never worked out."""

    def __init__(self, attacker: Fighter, defender: Fighter) -> None:
        self.attacker, self.defender = attacker, defender
        self.lines: list[Line] = []
        for each in (attacker, defender):
            self.equip(each)

    def equip(self, owner: Fighter) -> None:
        """Give a fighter the kit of its present form, with its triggers watched."""
        own = kit(owner.patch, owner.was.id, owner.was.spells, owner.was.items, owner.form)
        hooks = {
            trigger: [
                replace(hook, effects=self._watched(hook.effects, owner, hook.slot, triggered=True))
                for hook in group
            ]
            for trigger, group in own.hooks.items()
        }
        owner.kit = replace(own, hooks=hooks)

    def watched_move(self, move: Move) -> Move:
        effects = self._watched(move.action.effects, self.attacker, move.action.id, triggered=False)
        return replace(move, action=replace(move.action, effects=effects))

    @contextmanager
    def measuring(self, line: Line) -> Iterator[None]:
        """Damage by triggers that it sets off has lines of its own, and is not counted twice."""
        self.lines.append(line)
        first_nested, before = len(self.lines), self._lost(line)
        yield
        nested = [each.dealt for each in self.lines[first_nested:] if each.on_attacker == line.on_attacker]
        line.dealt = round(points(self._lost(line) - before) - sum(nested), 3)

    @contextmanager
    def dealing(
        self, owner: Fighter, source: str, damage: Damage, terms: tuple[Term, ...], *, triggered: bool = False
    ) -> Iterator[Line]:
        victim, target = self._bearer(owner, damage.target), damage.target
        line = Line(
            source=source,
            triggered=triggered,
            on_attacker=victim is self.attacker,
            raw=damage.amount,
            terms=terms,
            damage_type=damage.type,
        )
        if not isinstance(target, Minion):
            note_defences(line, victim.stats, None if victim is owner else owner.stats)
        with self.measuring(line):
            yield line
        line.capped = isinstance(target, Minion) and not owner.prey[target.wave].hp[target.index]

    def _lost(self, line: Line) -> int:
        me = self.attacker
        return (
            me.harm
            if line.on_attacker
            else self.defender.harm + me.tower_damage - sum(sum(wave.hp) for wave in me.prey)
        )

    def _bearer(self, owner: Fighter, target: object) -> Fighter:
        return self.attacker if (target == SELF) == (owner is self.attacker) else self.defender

    def _watched(
        self, behaviour: Behaviour[Any], owner: Fighter, source: str, *, triggered: bool
    ) -> Behaviour[Any]:
        def effects(cast: Cast, amounts: Amounts) -> Iterator[Effect]:
            watched, read = _WatchedCast(**asdict(cast), amounts=amounts, read={}), _Read()
            # The rules carry out each effect before they ask for the next.
            for effect in behaviour(watched, amounts):
                read = watched.read.copy() or read
                watched.read.clear()
                if isinstance(effect, Damage):
                    terms = _built_on(read, effect.amount)
                    with self.dealing(owner, source, effect, terms, triggered=triggered) as line:
                        line.factors = {name: total(read[name]) for name in read if name.endswith(_FACTORS)}
                        yield effect
                else:
                    self._note(owner, source, effect, read, triggered=triggered)
                    yield effect

        return effects

    def _note(self, owner: Fighter, source: str, effect: Effect, read: _Read, *, triggered: bool) -> None:
        if isinstance(effect, Heal):
            bearer, raw, buff = owner, effect.amount, None
        elif isinstance(effect, Apply) and effect.buff.stat and not isinstance(effect.target, Minion):
            bearer, raw, buff = self._bearer(owner, effect.target), effect.buff.value, effect.buff
        else:
            return
        terms = next((each for each in read.values() if abs(total(each) - raw) < 1e-6), ())
        on_attacker = bearer is self.attacker
        self.lines.append(
            Line(source=source, triggered=triggered, on_attacker=on_attacker, raw=raw, terms=terms, buff=buff)
        )


def _built_on(read: _Read, amount: float) -> tuple[Term, ...]:
    """Of the amounts that an ability read, the one that its damage is built on."""
    own = [terms for name, terms in read.items() if not name.endswith(_FACTORS)]
    return min(own, key=lambda terms: abs(total(terms) - amount), default=())
