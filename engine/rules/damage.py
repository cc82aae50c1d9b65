"""Resistances, shields and healing."""

from msgspec.structs import replace

from engine.model.buffs import OVER_TIME, Buff
from engine.model.choices import LAST_HITTING
from engine.model.effects import DamageType, Minion
from engine.model.events import Hurt, Shielded
from engine.model.lane import bush_at
from engine.model.state import Wave
from engine.model.stats import Stats
from engine.model.units import fixed, mitigated, points
from engine.rules.fighter import Fighter


def resistance(target: Stats, damage_type: DamageType, attacker: Stats | None = None) -> float:
    """Penetration takes its share of armour first and lethality its points next, down to 0."""
    if damage_type != "physical":
        return target.magic_resist if damage_type == "magic" else 0
    if attacker and target.armor > 0:
        armor = target.armor * (1 - attacker.armor_penetration)
        return armor - attacker.lethality if armor >= attacker.lethality else 0
    return target.armor


def after_resistance(
    target: Fighter, amount: float, damage_type: DamageType, attacker: Stats | None = None
) -> int:
    """True damage ignores resistances, and both sides' damage modifiers."""
    if damage_type == "true":
        return fixed(amount)
    stats = target.stats
    amount *= stats.damage_taken * attacker.damage_dealt if attacker else stats.damage_taken
    return fixed(mitigated(amount, resistance(stats, damage_type, attacker)))


def tick(me: Fighter, foe: Fighter, buff: Buff) -> int:
    """One turn of a damage over time that `me` bears."""
    return after_resistance(me, buff.value, OVER_TIME[buff.stat], foe.stats)


def suffer(target: Fighter, source: str, amount: int) -> None:
    """Take damage from something other than an attack."""
    if amount:
        target.harm += amount
        target.events.append(Hurt(target.side, source, points(amount)))


def damage_minion(me: Fighter, minion: Minion, amount: int) -> None:
    """A champion's damage to an enemy minion; the killing blow is CS, unless it is struck from a bush."""
    prey = [*me.prey]
    wave = prey[minion.wave]
    health = [*wave.hp]
    hp = health[minion.index]
    health[minion.index] = hp - amount if hp > amount else 0
    prey[minion.wave] = Wave(wave.head, wave.melee, tuple(health))
    me.prey = tuple(prey)
    if 0 < hp <= amount and not _strikes_from_bush(me):
        me.last_hits += 1
        me.bounty += minion.kind.gold


def _strikes_from_bush(me: Fighter) -> bool:
    # A farmer is in a bush only when thrown there this turn, which costs no last hit.
    return me.choice.stance not in LAST_HITTING and bush_at(me.at) is not None


def settle(me: Fighter) -> None:
    """Apply the damage and then the healing that a phase has gathered. Nothing heals the dead."""
    if me.stale_stats:
        me.refresh_stats()
    if me.harm:
        harm = _past_shields(me) if me.stats.shield else me.harm
        me.hp = me.hp - harm if me.hp > harm else 0
        me.harm = 0
        me.interrupted = True
    if me.healing:
        if me.hp:
            me.hp += healing_received(me, me.healing)
        me.healing = 0


def settle_both(blue: Fighter, red: Fighter) -> None:
    if blue.harm or blue.stale_stats or blue.healing:
        settle(blue)
    if red.harm or red.stale_stats or red.healing:
        settle(red)


def healing_received(me: Fighter, amount: int) -> int:
    stats = me.stats
    if stats.healing_share != 1.0:
        amount = round(amount * stats.healing_share)
    return amount if me.hp + amount <= stats.max_hp else stats.max_hp - me.hp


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
