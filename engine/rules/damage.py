"""Resistances, shields and healing."""

from msgspec.structs import replace

from engine.model.effects import DamageType, Minion
from engine.model.events import Hurt, Shielded
from engine.model.units import fixed, mitigated, points
from engine.rules.fighter import Fighter


def after_resistance(target: Fighter, amount: float, damage_type: DamageType, lethality: float = 0) -> int:
    if damage_type == "physical":
        armor = target.stats.armor
        return fixed(mitigated(amount, max(armor - lethality, 0) if armor > 0 else armor))
    return fixed(mitigated(amount, target.stats.magic_resist) if damage_type == "magic" else amount)


def suffer(target: Fighter, source: str, amount: int) -> None:
    """Take damage from something other than an attack."""
    if amount:
        target.harm += amount
        target.events.append(Hurt(target.side, source, points(amount)))


def damage_minion(me: Fighter, minion: Minion, amount: int) -> None:
    """A champion's damage to an enemy minion; the killing blow is CS."""
    prey, wave, index = me.prey, minion.wave, minion.index
    health = list(prey[wave])
    hp = health[index]
    health[index] = hp - amount if hp > amount else 0
    me.prey = (*prey[:wave], tuple(health), *prey[wave + 1 :])
    if 0 < hp <= amount:
        me.last_hits += 1
        me.bounty += minion.kind.gold


def settle(me: Fighter) -> None:
    """Apply the damage and then the healing that a phase has gathered. Nothing heals the dead."""
    if me.stale_stats:
        me.refresh_stats()
    if me.harm:
        me.hp = max(me.hp - (_past_shields(me) if me.stats.shield else me.harm), 0)
        me.harm = 0
        me.damaged = True
    if me.healing:
        if me.hp:
            me.hp += healing_received(me, me.healing)
        me.healing = 0


def healing_received(me: Fighter, amount: int) -> int:
    stats = me.stats
    if stats.healing_share != 1:
        amount = round(amount * stats.healing_share)
    return min(amount, stats.max_hp - me.hp)


def _past_shields(me: Fighter) -> int:
    left, kept = me.harm, []
    for buff in me.buffs:
        if buff.stat != "shield":
            kept.append(buff)
            continue
        remainder = fixed(buff.value) - left
        left = max(-remainder, 0)
        if remainder > 0:
            kept.append(replace(buff, value=points(remainder)))
    me.buffs = tuple(kept)
    me.refresh_stats()
    me.events.append(Shielded(me.side, points(me.harm - left)))
    return left
