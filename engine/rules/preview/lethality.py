"""Whether an attack could kill. Most are far from it, which a remembered ceiling on their damage shows."""

from functools import lru_cache
from math import ceil

from msgspec.structs import replace

from engine.model.abilities import Cause
from engine.model.buffs import OVER_TIME, Buffs
from engine.model.choices import Choice
from engine.model.effects import FOE
from engine.model.lane import BASE, BLUE, ENEMY_TOWER, MIDDLE_X, OWN_TOWER
from engine.model.patch import Patch
from engine.model.state import Champion, State, Team
from engine.model.units import FIXED, fixed
from engine.rules.casting import release
from engine.rules.damage import settle
from engine.rules.fighter import Fighter
from engine.rules.swings import swing, take_swings
from engine.rules.trials import Trials
from engine.rules.upkeep import close_turn

_HEALTH_STEP = fixed(1000)  # Opponents' full health is rounded up to this, so that they share ceilings.
_MARGIN = 1.05  # For rounding, and for the farthest corners of the map.


def is_lethal(trials: Trials, choice: Choice) -> bool:
    """Whether the attack kills if all of it lands in full."""
    me, foe = trials.attempt(choice)
    _land_in_full(me, foe)
    settle(foe)
    if foe.buffs:  # It may bear a burn, or a mark that bursts.
        close_turn(me, foe)
    return not foe.hp


def may_be_lethal(me: Fighter, foe: Fighter, choice: Choice) -> bool:
    """A quick answer, which is never no where `is_lethal` is yes."""
    was, stats = me.was, foe.stats
    if stats.burn or stats.armor < 0 or stats.magic_resist < 0 or stats.attack_guard < 0:
        return True
    for buff in foe.buffs:
        if buff.dooms:
            return True
    health, ranks = ceil(stats.max_hp / _HEALTH_STEP) * _HEALTH_STEP, tuple(sorted(was.ranks.items()))
    most = _ceiling(
        me.patch,
        choice,
        was.id,
        was.form,
        was.level,
        ranks,
        was.items,
        _timeless(was.buffs),
        was.hidden,
        health,
    )
    return most * max(stats.damage_taken, 1) >= foe.hp


@lru_cache(maxsize=1024)
def _timeless(buffs: Buffs) -> Buffs:
    """The time that the attacker's buffs have left changes no damage."""
    return tuple([replace(buff, turns=1) for buff in buffs])


@lru_cache(maxsize=4096)
def _ceiling(
    patch: Patch,
    choice: Choice,
    name: str,
    form: str,
    level: int,
    ranks: tuple[tuple[str, int], ...],
    items: tuple[str, ...],
    buffs: Buffs,
    hidden: bool,
    foe_max_hp: int,
) -> float:
    """The damage to an opponent without defences, where all else favours the attack.

    Both are nearly dead and far apart, no passive is resting, and another swing is nearly due.
    """
    spells = tuple(spell for spell, power in patch.spells.items() if power.hooks)
    champion = Champion(
        name, spells, BASE, 1, 0, level, 0, 0, items, dict(ranks), {}, buffs, FIXED - 1, hidden, form=form
    )
    team = Team(champion, 0, 1, ())
    me, foe = Trials(State(patch, "", 0, team, team), BLUE).attempt(choice)
    foe = replace(foe, buffs=(), kit=replace(foe.kit, hooks={}))
    foe.stats = replace(foe.stats, max_hp=foe_max_hp, armor=0, magic_resist=0, attack_guard=0, damage_taken=1)
    _land_in_full(me, foe)
    # The end of the turn may strengthen a burn or a bleed.
    ticks = (
        2 * max(me.stats.damage_dealt, 1) * sum([buff.value for buff in foe.buffs if buff.stat in OVER_TIME])
    )
    return (foe.harm + fixed(ticks)) * _MARGIN


def _land_in_full(me: Fighter, foe: Fighter) -> None:
    choice, move = me.choice, me.choice.move
    # A hit may do more from afar, and a reply may carry the opponent there.
    foe.at = ENEMY_TOWER if me.at[0] >= MIDDLE_X else OWN_TOWER
    if move and move.action.delivery:
        cause = Cause(move.action.id, echo="too" if me.second_origin and move.action.echoed else None)
        release(me, foe, move, cause, (FOE,), landed=True)
    for _ in range(take_swings(me) if choice.swings else 0):
        swing(me, foe, FOE)
