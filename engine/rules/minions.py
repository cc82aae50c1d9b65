"""Last hits, and what one side's minions and tower do to the other side's minions and champion."""

from collections.abc import Sequence

from engine.model.abilities import Cause
from engine.model.effects import Minion
from engine.model.events import LastHit, MissedCs
from engine.model.lane import distance
from engine.model.state import Waves
from engine.model.units import points
from engine.rules.damage import after_resistance, damage_minion, suffer
from engine.rules.effects import fire
from engine.rules.field import aftermath, tower_shots, under_fire
from engine.rules.fighter import Fighter
from engine.rules.swings import swing, take_swings


def farm(me: Fighter, foe: Fighter) -> None:
    stance, minions = me.choice.stance, me.ground.enemies.opposed
    if stance == "CS_SAFE":
        for index in me.field.low(me.stats.swing_damage)[: take_swings(me)]:
            swing(me, foe, minions[index])
            # A farmer times the swing for the moment when the fire has brought the minion low.
            damage_minion(me, minions[index], me.prey[0].hp[index])
    elif stance == "CS_PUSH":
        for _ in range(take_swings(me)):
            for index, hp in enumerate(me.prey[0].hp):
                if hp:
                    swing(me, foe, minions[index])
                    break


def reward_last_hits(me: Fighter, foe: Fighter) -> None:
    for _ in range(me.last_hits):
        fire(me, foe, "last_hit", Cause("last_hit"))


def defend_champion(me: Fighter, foe: Fighter) -> int:
    """Turn allied minions on an opponent who drew them. Returns the fire that the leading wave has left."""
    left, drawn, numbers = me.ground.allies.firepower, 0, me.patch.balance.waves
    for minion in foe.ground.enemies.opposed:
        if distance(foe.at, minion.at) <= numbers.aggro_cells:
            drawn += minion.kind.firepower
            left -= 0 if minion.wave else minion.kind.firepower
    if drawn:
        suffer(foe, "minions", after_resistance(foe, points(drawn) * numbers.share_on_champions, "physical"))
    return left


def shoot_minions(me: Fighter, foe: Fighter, minion_fire: int, tower_is_free: bool) -> Waves:
    """Apply the fire as it was assigned at the start of the turn, and return the enemy's survivors."""
    lane, waves = me.field, foe.team.waves
    if not waves:
        return waves
    is_usual_fire = tower_is_free and minion_fire == me.ground.allies.firepower
    if is_usual_fire and me.prey is waves:
        if not lane.left_alone:
            lane.left_alone = aftermath(waves, lane.after_fire, me.ground)
        survivors, fallen = lane.left_alone
    else:
        leading = lane.after_fire
        if not is_usual_fire:
            shots = tower_shots(me.patch, me.turn) if tower_is_free else 0
            leading = under_fire(waves[0], me.ground, shots, minion_fire)
        if me.prey[0] is not waves[0]:
            leading = tuple(map(_after_both, waves[0].hp, me.prey[0].hp, leading))
        survivors, fallen = aftermath(me.prey, leading, me.ground)
    if fallen:
        _collect(me, fallen)
    return survivors


def _after_both(before: int, swung_at: int, shot: int) -> int:
    return swung_at + shot - before if swung_at + shot > before else 0


def _collect(me: Fighter, fallen: Sequence[Minion]) -> None:
    for minion in () if me.away else fallen:
        if distance(me.at, minion.at) <= me.patch.experience_range:
            me.experience += minion.kind.experience
    if me.last_hits:
        me.events.append(LastHit(me.side, me.last_hits, points(me.bounty)))
    if len(fallen) > me.last_hits:
        me.events.append(MissedCs(me.side, len(fallen) - me.last_hits))
