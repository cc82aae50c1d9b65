"""What each of a player's choices would do, found by trying it against the opponent's plain choices."""

from operator import itemgetter

from msgspec import Struct
from msgspec.structs import replace

from engine.model.buffs import OVER_TIME, Buffs
from engine.model.choices import Choice
from engine.model.events import Attack, Event
from engine.model.lane import BLUE, OPPONENT, Side
from engine.model.state import View
from engine.model.units import points
from engine.rules import attacks, minions
from engine.rules.casting import begin_cast
from engine.rules.damage import tick
from engine.rules.fighter import Fighter, fighters
from engine.rules.figure import Figure
from engine.rules.matchups import Pose, TowerRisk, matchup, pose
from engine.rules.offers import choices
from engine.rules.upkeep import open_turn

__all__ = ["Forecast", "TowerRisk", "forecast"]


class Forecast(Struct, frozen=True, gc=False):
    """An attack `beats` the replies that it hits; any other choice, the attacks that it foils.

    `damage` is the best case. `burn` is the damage over time that it would start, and `aggro`
    what the opponent's minions would do to him for it. `inflicts` are the tags of the harmful buffs
    that it would leave on the opponent.
    """

    cost: float
    beats: tuple[str, ...]
    loses_to: tuple[str, ...]
    under_tower: TowerRisk
    damage: float = 0
    burn: float = 0
    can_kill: bool = False
    last_hits: int = 0
    aggro: float = 0
    inflicts: tuple[str, ...] = ()


def forecast(view: View, side: Side) -> dict[str, Forecast]:
    """A forecast for each offered choice, in the menu's order."""
    blue, red = fighters(view, "WAIT", "WAIT")
    open_turn(blue, red)
    me, foe = (blue, red) if side == BLUE else (red, blue)
    replies = [foe.kit.choices[reply] for reply in choices(view, OPPONENT[side]) if "+" not in reply]
    if foe.began_hidden:
        replies = [reply for reply in replies if reply.attacks or reply.id == "BUSH_IN"]
    his_pose, his_replies = pose(foe), tuple(replies or [foe.choice])
    return {
        choice: _try_out(me, foe, me.kit.choices[choice], his_pose, his_replies)
        for choice in choices(view, side)
    }


def _try_out(
    me: Fighter, foe: Fighter, choice: Choice, his_pose: Pose, replies: tuple[Choice, ...]
) -> Forecast:
    me, foe = _copies(me, foe)
    me.choice = choice
    cost, borne = 0.0, foe.buffs
    if move := choice.move:
        cost = points(move.cost(me.was.ranks.get(move.slot, 1)))
        begin_cast(me, foe, move)
        if choice.stance and not move.action.delivery:
            # A cast on himself has done all that it does, and what is left is the plain stance.
            me.choice = me.kit.choices[choice.stance]
    best = matchup(pose(me), his_pose, replies)
    me.choice = choice
    tries = [(me, foe), *(_copies(me, foe) for _ in best.cases[1:])]
    harms = [_play_case(*pair, *case) for pair, case in zip(tries, best.cases, strict=True)]
    (damage, burn, can_kill), (me, foe) = max(zip(harms, tries, strict=True), key=itemgetter(0))
    minions.farm(me, foe)
    harm = me.harm
    minions.defend_champion(foe, me)
    aggro = points(me.harm - harm)
    inflicts = () if foe.buffs is borne else _inflicted(borne, foe.buffs)
    return Forecast(
        cost,
        best.beats,
        best.loses_to,
        best.under_tower,
        damage,
        burn,
        can_kill,
        me.last_hits,
        aggro,
        inflicts,
    )


def _copies(me: Fighter, foe: Fighter) -> tuple[Fighter, Fighter]:
    events: list[Event] = []
    return replace(me, events=events), replace(foe, events=events)


def _play_case(me: Fighter, foe: Fighter, moved: Figure, foe_moved: Figure) -> tuple[float, float, bool]:
    me.at, me.ran_far = moved.at, moved.ran_far
    if not me.choice.attacks:
        return 0, 0, False
    foe.choice, foe.at = foe_moved.choice, foe_moved.at
    attacks.strike(me, foe)
    return _harm_done(me, foe)


def _inflicted(before: Buffs, after: Buffs) -> tuple[str, ...]:
    return tuple(dict.fromkeys(buff.tag for buff in after if buff not in before and buff.hinders))


def _harm_done(me: Fighter, foe: Fighter) -> tuple[float, float, bool]:
    """The attacks' damage, the whole of the burn that they started, and whether he dies this turn."""
    damage, burn, dying = 0.0, 0.0, foe.harm
    for event in me.events:
        if isinstance(event, Attack):
            damage += event.damage
    for buff in foe.buffs:
        if buff.stat in OVER_TIME:
            dying += (each_turn := tick(foe, me, buff))
            burn += 0 if buff in foe.was.buffs else points(each_turn) * buff.turns
    return damage, burn, me.hurt_foe and dying >= foe.hp
