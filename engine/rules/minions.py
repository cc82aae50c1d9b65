"""Last hits, and what one side's minions and tower do to the other side's minions and champion."""

from engine.model.events import LastHit, MissedCs
from engine.model.lane import distance
from engine.model.state import Wave, Waves
from engine.model.units import fixed, points
from engine.rules.damage import after_resistance, damage_minion, suffer
from engine.rules.field import firepower, kind_of, tower_shots, under_fire
from engine.rules.fighter import Fighter
from engine.rules.swings import swing, take_swings


def farm(me: Fighter, foe: Fighter) -> None:
    stance = me.choice.stance
    if stance == "CS_SAFE":
        leading, minions = me.prey[0], me.field.enemies.opposed
        low = [index for index in me.field.low(me.stats.swing_damage) if leading[index]]
        for index in low[: take_swings(me)]:
            swing(me, foe, minions[index])
            # He times the swing for the moment when the fire has brought the minion low.
            damage_minion(me, minions[index], leading[index])
    elif stance == "CS_PUSH":
        leading, minions = me.prey[0], me.field.enemies.opposed
        for _ in range(take_swings(me)):
            front = next((index for index, hp in enumerate(leading) if hp), None)
            if front is not None:
                swing(me, foe, minions[front])


def defend_champion(me: Fighter, foe: Fighter) -> int:
    """Turn his minions on an opponent who drew them. Returns the fire that his leading wave has left."""
    left = me.field.allies.firepower
    if foe.drew_minions:
        numbers = me.patch.balance.waves
        drawn = [
            each for each in foe.field.enemies.opposed if distance(foe.at, each.at) <= numbers.aggro_cells
        ]
        fire = points(sum(firepower(me.patch, each) for each in drawn)) * numbers.share_on_champions
        suffer(foe, "minions", after_resistance(foe, fire, "physical"))
        left -= sum(firepower(me.patch, each) for each in drawn if each.wave == 0)
    return left


def shoot_minions(me: Fighter, foe: Fighter, minion_fire: int, *, tower_is_free: bool) -> Waves:
    """Apply the fire as it was assigned at the start of the turn, and return the enemy's survivors."""
    waves, lane = foe.team.waves, me.field
    if not waves:
        return waves
    after_fire = lane.after_fire
    if not tower_is_free or minion_fire != lane.allies.firepower:
        shots = tower_shots(me.patch, me.turn) if tower_is_free else 0
        after_fire = under_fire(me.patch, waves[0], lane.enemies, shots, minion_fire if lane.engaged else 0)
    leading = me.prey[0]
    for index, (before, after) in enumerate(zip(waves[0].hp, after_fire, strict=True)):
        if before != after:
            leading[index] = max(leading[index] - before + after, 0)

    survivors = []
    for wave, health in zip(waves, me.prey, strict=True):
        if 0 in health:
            return _bury(me, waves)
        survivors.append(Wave(wave.head, wave.melee, tuple(health)))
    return tuple(survivors)


def _bury(me: Fighter, waves: Waves) -> Waves:
    dead = [each for each in me.field.enemies.opposed if not me.prey[each.wave][each.index]]
    if not me.was.away:
        for minion in dead:
            if distance(me.at, minion.at) <= me.patch.experience_range:
                me.experience += fixed(kind_of(me.patch, minion).experience)
    if me.last_hits:
        me.events.append(LastHit(me.side, me.last_hits, points(me.bounty)))
    if len(dead) > me.last_hits:
        me.events.append(MissedCs(me.side, len(dead) - me.last_hits))
    return tuple(
        [
            Wave(wave.head, wave.melee - health[: wave.melee].count(0), tuple(filter(None, health)))
            for wave, health in zip(waves, me.prey, strict=True)
            if any(health)
        ]
    )
