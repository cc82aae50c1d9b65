"""Paying for a move, and carrying out its effects."""

from engine.model.abilities import Cast, Cause
from engine.model.balance import at_rank
from engine.model.choices import Move
from engine.model.effects import Target
from engine.model.stats import Stats
from engine.model.units import turns
from engine.rules.damage import settle
from engine.rules.effects import apply, fire
from engine.rules.fighter import Fighter
from engine.rules.offers import minion_to_pass


def cooldown_turns(move: Move, rank: int, stats: Stats) -> int:
    haste = stats.haste if move.source == "skill" else stats.spell_haste if move.source == "spell" else 0
    return turns(at_rank(move.numbers.cooldown, rank) * 100 / (100 + haste))


def begin_cast(me: Fighter, foe: Fighter, move: Move) -> None:
    """The first phase of a turn: pay for the move, and carry it out unless it is an attack."""
    rank = me.was.ranks.get(move.slot, 1)
    if move.highest_cost:
        me.energy -= move.cost(rank)
    if not move.action.recast and (wait := cooldown_turns(move, rank, me.stats)):
        me.ready_on = {**me.ready_on, move.slot: me.turn + wait}
    if move.source == "item" and me.patch.balance.items[move.slot].consumable:
        used = me.items.index(move.slot)
        me.items = me.items[:used] + me.items[used + 1 :]
        me.stale_stats = True
    elif move.source == "skill" and "cast" in me.kit.hooks:
        fire(me, foe, "cast", move.cause)
    if move.action.delivery is None:
        minion = move.action.dash == "through_minion" and minion_to_pass(me.at, me.ground, move.reach)
        release(me, foe, move, move.cause, (minion,) if minion else ())
        me.exposed |= move.action.scouts
    settle(me)
    me.move_cells, me.walled = me.stats.move, me.stats.walled


def release(
    me: Fighter,
    foe: Fighter,
    move: Move,
    cause: Cause,
    struck: tuple[Target, ...] = (),
    *,
    landed: bool = False,
) -> int:
    """Carry out a move's effects, and return its damage to the opponent."""
    cast = Cast(me, foe, move.slot, me.was.ranks.get(move.slot, 1), cause, struck, landed)
    return apply(me, foe, move.action.effects(cast, move.amounts), cause)
