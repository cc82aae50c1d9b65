"""A position as numbers. Each is a share of something in the balance data, so a patch moves them with it."""

from functools import lru_cache
from math import sqrt

from engine.bots.judges.arsenal import PRICE_SCALE, PURSUIT, arsenal, build_of
from engine.model.buffs import OVER_TIME
from engine.model.choices import FORCED
from engine.model.lane import BLUE, ENEMY_TOWER, MIDDLE_Y, RED, WIDTH, Side, distance, mirror
from engine.model.patch import Patch
from engine.model.state import State
from engine.model.units import FIXED, REGEN_SECONDS, TURN_SECONDS, mitigated
from engine.rules.field import field
from engine.rules.waves import fresh_wave, siege_line


def features(state: State) -> tuple[list[float], list[float], list[float]]:
    """Blue's, red's, and those that are the same for both."""
    blue, red, goals = state.blue, state.red, state.goals
    gap = distance(blue.champion.at, mirror(red.champion.at))
    waves = state.patch.waves
    shared = [
        gap / WIDTH * 2,
        max(1 - gap / 10, 0),
        gap <= WIDTH / 3,
        state.turn / goals.turn_limit,
        (state.turn - waves.first_turn) % waves.every_turns / waves.every_turns,
        1 / sqrt(goals.cs_to_win) * 5,
    ]
    return _side(state, BLUE, gap), _side(state, RED, gap), shared


def is_sharp(state: State) -> bool:
    """Whether a combo, a lethal line, a dive or a recall is under way."""
    if state.outcome:
        return False
    patch, blue, red = state.patch, state.blue.champion, state.red.champion
    gap = distance(blue.at, mirror(red.at))
    for me, foe in ((blue, red), (red, blue)):
        own = me.stats(patch)
        ready, burst = arsenal(state, me, build_of(patch, me), own, foe.stats(patch))
        reach = max(me.kit(patch).longest_range, own.move + own.reach)
        in_reach = not (me.away or foe.away) and gap <= reach
        diving = distance(me.at, ENEMY_TOWER) <= patch.tower_range
        is_tense = burst * FIXED >= foe.hp or diving or foe.channel or own.control
        if ready[PURSUIT] or (in_reach and is_tense):
            return True
    return False


def _side(state: State, side: Side, gap: float) -> list[float]:
    team, enemy = state.teams(side)
    patch, goals, me, foe = state.patch, state.goals, team.champion, enemy.champion
    own, theirs = me.stats(patch), foe.stats(patch)
    build = build_of(patch, me)
    ready, burst = arsenal(state, me, build, own, theirs)
    lane = field(state, side)
    ground, tower_range = lane.ground, patch.tower_range
    burning = regenerating = slow = bleeding = doomed = charged = 0.0
    for buff in me.buffs:
        if buff.stat is None:
            # Only the opponent's marks are there to stay, and only one's own preparations have charges.
            doomed += buff.dooms
            charged += buff.charges
        elif buff.stat in OVER_TIME:
            burning += buff.value * buff.turns
            bleeding += buff.renews / buff.stack_cap
        elif buff.stat == "hp_regen":
            regenerating += buff.value * buff.turns * TURN_SECONDS / REGEN_SECONDS
        elif buff.stat == "slow":
            slow = max(slow, buff.value)

    health, foe_hp = me.hp / own.max_hp, foe.hp / FIXED + 1
    swing = mitigated(own.attack_damage, theirs.armor) * own.damage_dealt * theirs.damage_taken
    tower = team.tower_hp / FIXED / goals.tower_hp
    to_go = max(goals.cs_to_win - team.cs, 1)
    recalls = patch.balance.recall.per_match - me.recalls
    in_tower_range = distance(me.at, ENEMY_TOWER) <= tower_range
    head = team.waves[0].head if team.waves else 0
    due = len(lane.low(own.swing_damage)) if lane.weakest <= own.swing_damage else 0
    off_spot = distance(me.at, ground.farm_spot) / (own.move + 1)
    return [
        health * 2,
        sqrt(health) * 2,
        min(burst / foe_hp, 1.5),
        min(swing * 3 / foe_hp, 1.5),
        min(burning * FIXED / (me.hp + 1), 1.5),
        regenerating * FIXED / own.max_hp * 4,
        me.energy / (own.max_energy + 1),
        (own.max_hp / theirs.max_hp - 1) * 4,
        (own.attack_damage / (theirs.attack_damage + 1) - 1) * 4,
        # Minions left to take. Without it, a lead in levels stands in for it and looks bad.
        min(len(ground.enemies.own) / len(_fresh_wave(patch)), 3),
        me.level / len(patch.experience_for_level) * 2,
        team.cs / goals.cs_to_win,
        max(min((team.cs - enemy.cs) / sqrt(min(to_go, max(goals.cs_to_win - enemy.cs, 1)) + 3), 4), -4),
        2 / (1 + to_go),
        tower,
        sqrt(tower),
        min(own.swing_damage * 2 / (enemy.tower_hp + 1), 1.5),
        recalls,
        recalls * (1 - health),
        min(me.gold / FIXED / PRICE_SCALE, 2) * (recalls > 0 or me.away == patch.balance.recall.away_turns),
        build.item_value,
        me.channel / patch.balance.recall.channel_turns,
        me.away / patch.balance.recall.away_turns,
        me.hidden,
        in_tower_range,
        in_tower_range and not ground.allies.under_tower,
        me.at[0] / WIDTH * 2,
        abs(me.at[1] - MIDDLE_Y) / MIDDLE_Y,
        min(off_spot, 2),
        min(due, 2) * (off_spot <= 0.5),
        slow,
        min(sum(map(sum, [wave.hp for wave in team.waves])) / sum(_fresh_wave(patch)), 3),
        head / WIDTH * 2,
        min(ground.allies.firepower * 3 / (enemy.tower_hp + 1), 2)
        * (head >= siege_line(patch) and not ground.engaged),
        *ready,
        *build.traits,
        own.control == "silence",
        own.control in FORCED,
        bleeding,
        doomed,
        min(charged / 4, 2),
        own.second_origin is not None and distance(own.second_origin, mirror(foe.at)) <= own.move / 3,
        own.second_origin is not None,
        gap <= own.reach,
        gap <= build.longest_range,
        gap <= own.move + own.reach,
        (own.move - theirs.move) / 10,
        own.swings_per_turn / FIXED / 2 - 1,
        (own.armor - theirs.armor) / 20,
        (own.damage_dealt - own.damage_taken) * 3,
    ]


@lru_cache(maxsize=16)
def _fresh_wave(patch: Patch) -> tuple[int, ...]:
    return fresh_wave(patch, 0).hp
