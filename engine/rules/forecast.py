"""What each of a player's choices would do, found by trying it against the opponent's plain choices."""

from operator import itemgetter

from msgspec import Struct
from msgspec.structs import replace

from engine.model.buffs import OVER_TIME, Buffs
from engine.model.choices import Choice, Move
from engine.model.events import Attack, Event
from engine.model.lane import BLUE, OPPONENT, Side
from engine.model.state import View
from engine.model.units import points
from engine.rules import attacks, minions
from engine.rules.casting import begin_cast
from engine.rules.damage import tick
from engine.rules.fighter import Fighter, fighters
from engine.rules.matchups import Case, Matchup, Sparring, TowerRisk
from engine.rules.offers import choices
from engine.rules.upkeep import open_turn

__all__ = ["Forecast", "TowerRisk", "forecast"]

_Harm = tuple[float, float, bool]
_HARMLESS: _Harm = (0, 0, False)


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
    sparring, known = Sparring(me, foe, tuple(replies or [foe.choice])), me.kit.choices
    after_cast: dict[Move | None, tuple[Fighter, Fighter]] = {None: (me, foe)}
    forecasts = {}
    for name in choices(view, side):
        choice = moving = known[name]
        if move := choice.move:
            if move not in after_cast:
                after_cast[move] = _copies(me, foe)
                begin_cast(*after_cast[move], move)
            if choice.stance and not move.action.delivery:
                # A cast on himself has done all that it does, and what is left is the plain stance.
                moving = known[choice.stance]
        caster, target = after_cast[move]
        best = sparring.matchup(moving, caster.move_cells)
        forecasts[name] = _try_out(caster, target, choice, best, foe.buffs)
    return forecasts


def _try_out(me: Fighter, foe: Fighter, choice: Choice, best: Matchup, borne: Buffs) -> Forecast:
    """`me` and `foe` are as the choice's cast left them, and `borne` the opponent's buffs before that."""
    cost = points(choice.move.cost(me.was.ranks.get(choice.move.slot, 1))) if choice.move else 0.0
    harm, aggro = _HARMLESS, 0.0
    if choice.attacks or choice.stance in minions.LAST_HITTING:
        tries = [_play_case(me, foe, choice, case) for case in best.cases]
        harm, me, foe = max(tries, key=itemgetter(0)) if len(tries) > 1 else tries[0]
        minions.farm(me, foe)
        if me.drew_minions:
            before = me.harm
            minions.defend_champion(foe, me)
            aggro = points(me.harm - before)
    inflicts = () if foe.buffs is borne else _inflicted(borne, foe.buffs)
    return Forecast(cost, best.beats, best.loses_to, best.under_tower, *harm, me.last_hits, aggro, inflicts)


def _copies(me: Fighter, foe: Fighter) -> tuple[Fighter, Fighter]:
    events: list[Event] = []
    return replace(me, events=events), replace(foe, events=events)


def _play_case(me: Fighter, foe: Fighter, choice: Choice, case: Case) -> tuple[_Harm, Fighter, Fighter]:
    me, foe = _copies(me, foe)
    me.choice, me.at, me.ran_far = choice, case.at, case.ran_far
    if not choice.attacks:
        return _HARMLESS, me, foe
    foe.choice, foe.at = case.reply, case.foe_at
    attacks.strike(me, foe)
    return _harm_done(me, foe), me, foe


def _inflicted(before: Buffs, after: Buffs) -> tuple[str, ...]:
    return tuple(dict.fromkeys(buff.tag for buff in after if buff not in before and buff.hinders))


def _harm_done(me: Fighter, foe: Fighter) -> _Harm:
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
