"""The order within a turn."""

from msgspec import Struct

from engine.model.choices import LAST_HITTING
from engine.model.errors import RuleError
from engine.model.events import Report, Vision
from engine.model.lane import BLUE, RED, Side, bush_at
from engine.model.state import Champion, State, Team, Waves
from engine.rules import attacks, minions, towers, victory
from engine.rules.casting import begin_cast
from engine.rules.damage import settle_both
from engine.rules.fighter import Fighter, fighters
from engine.rules.movement import move_both
from engine.rules.offers import choices, timeout_choice
from engine.rules.upkeep import advance_recall, close_turn, open_turn
from engine.rules.vision import ends_hidden, last_seen
from engine.rules.waves import march


class Turn(Struct, frozen=True, gc=False):
    before: State
    after: State
    report: Report


def resolve(state: State, blue: str | None, red: str | None) -> Turn:
    """Play one turn. `None` stands for a player who ran out of time."""
    if state.outcome:
        raise RuleError("the match is over")
    return resolve_offered(state, _checked(state, BLUE, blue), _checked(state, RED, red))


def resolve_offered(state: State, blue_choice: str, red_choice: str) -> Turn:
    """`resolve` for callers that took both choices from the menus themselves."""
    blue, red = take_places(state, blue_choice, red_choice)
    return play_from_places(state, blue, red)


def play_from_places(state: State, blue: Fighter, red: Fighter) -> Turn:
    """The rest of a turn after `take_places`."""
    if blue.choice.attacks or red.choice.attacks:
        attacks.trade(blue, red)
    blue_waves, red_waves = _lane_phase(red, blue), _lane_phase(blue, red)
    settle_both(blue, red)
    close_turn(blue, red)

    patch, turn = state.patch, blue.turn
    blue_recall, red_recall = advance_recall(blue), advance_recall(red)
    blue_team = _team_after(blue, red, march(patch, turn, blue_waves, red_waves), blue_recall)
    red_team = _team_after(red, blue, march(patch, turn, red_waves, blue_waves), red_recall)
    outcome = victory.outcome(patch, state.goals, turn, blue_team, red_team)

    unseen: tuple[Side, ...] = ()
    if blue.was.hidden and blue_team.champion.hidden:
        unseen = (BLUE,)
    if red.was.hidden and red_team.champion.hidden:
        unseen += (RED,)
    report = Report(turn, blue.choice.id, red.choice.id, tuple(blue.events), unseen)
    return Turn(state, State(patch, state.format, turn, blue_team, red_team, outcome), report)


def take_places(state: State, blue_choice: str, red_choice: str) -> tuple[Fighter, Fighter]:
    """The turn up to the moment before the first blow."""
    blue, red = fighters(state, blue_choice, red_choice)
    open_turn(blue, red)
    if blue.choice.move:
        begin_cast(blue, red, blue.choice.move)
    if red.choice.move:
        begin_cast(red, blue, red.choice.move)
    move_both(blue, red)
    return blue, red


def _checked(state: State, side: Side, choice: str | None) -> str:
    if choice is None:
        return timeout_choice(state, side)
    if choice not in (offered := choices(state, side)):
        raise RuleError(f"{side} is not offered {choice!r} (offered: {', '.join(offered)})")
    return choice


def _lane_phase(me: Fighter, foe: Fighter) -> Waves:
    """One side's last hits, minions and tower. Returns the enemy's surviving minions."""
    if me.hp:
        if me.choice.stance == "AA_TOWER":
            towers.swing_at_tower(me, foe)
        elif me.choice.stance in LAST_HITTING:
            minions.farm(me, foe)
        if me.last_hits and "last_hit" in me.kit.hooks:
            minions.reward_last_hits(me, foe)
    minion_fire = minions.defend_champion(me, foe) if foe.drew_minions else me.ground.allies.firepower
    if not me.ground.engaged:
        towers.besiege(me, minion_fire)
    tower_is_free = not towers.shoot_intruder(foe)
    return minions.shoot_minions(me, foe, minion_fire, tower_is_free)


def _team_after(me: Fighter, foe: Fighter, waves: Waves, recall: tuple[int, int, int]) -> Team:
    was, team = me.was, me.team
    channel, away, recalls = recall
    hidden = bush_at(me.at) is not None and me.hp > 0 and ends_hidden(me, foe)
    if hidden is not was.hidden:
        me.events.append(Vision(me.side, hidden))
    champion = Champion(
        was.id,
        was.spells,
        me.at,
        me.hp,
        me.energy,
        me.level,
        me.experience,
        was.gold + me.bounty + me.patch.gold_per_turn,
        me.items,
        was.ranks,
        me.ready_on,
        me.buffs,
        me.swing_carry,
        hidden,
        channel,
        away,
        recalls,
        (),
        me.form,
    )
    tower_hp = max(team.tower_hp - foe.tower_damage, 0) if foe.tower_damage else team.tower_hp
    seen = last_seen(team, champion) if hidden else None
    return Team(champion, team.cs + me.last_hits, tower_hp, waves, seen, team.tower_max_hp)
