"""Whether an attack could kill. Most are far from it, which a remembered ceiling on their damage shows."""

from functools import lru_cache
from math import ceil

from msgspec import Struct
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


class _Attacker(Struct, frozen=True, gc=False):
    """All that a ceiling depends on, besides the choice."""

    patch: Patch
    id: str
    form: str
    level: int
    ranks: tuple[tuple[str, int], ...]
    items: tuple[str, ...]
    buffs: Buffs
    hidden: bool
    foe_max_hp: int


class Lethality:
    def __init__(self, trials: Trials) -> None:
        self._trials = trials
        self._known: dict[Choice, bool] = {}
        was, foe = trials.me.was, trials.foe
        health = ceil(foe.stats.max_hp / _HEALTH_STEP) * _HEALTH_STEP
        ranks, buffs = tuple(sorted(was.ranks.items())), _timeless(was.buffs)
        self._attacker = _Attacker(
            foe.patch, was.id, was.form, was.level, ranks, was.items, buffs, was.hidden, health
        )
        self._ceilings = _ceilings(self._attacker)
        self._needed = 0 if _takes_extra(foe) else foe.hp / max(foe.stats.damage_taken, 1)

    def of(self, choice: Choice) -> bool:
        """Whether the attack kills if all of it lands in full."""
        if choice not in self._known:
            self._known[choice] = self._may_kill(choice) and self.kills(choice)
        return self._known[choice]

    def _may_kill(self, choice: Choice) -> bool:
        if not self._needed:
            return True
        if choice not in self._ceilings:
            self._ceilings[choice] = _ceiling(self._attacker, choice)
        return self._ceilings[choice] >= self._needed

    def kills(self, choice: Choice) -> bool:
        """`of`, by playing the attack."""
        me, foe = self._trials.attempt(choice)
        _land_in_full(me, foe)
        settle(foe)
        if foe.buffs:  # It may bear a burn, or a mark that bursts.
            close_turn(me, foe)
        return not foe.hp


def _takes_extra(foe: Fighter) -> bool:
    """Whether more may befall this opponent than one without defences."""
    stats = foe.stats
    if stats.burn or stats.armor < 0 or stats.magic_resist < 0 or stats.attack_guard < 0:
        return True
    return any(buff.dooms for buff in foe.buffs)


@lru_cache(maxsize=1024)
def _timeless(buffs: Buffs) -> Buffs:
    """The time that the attacker's buffs have left changes no damage."""
    return tuple([replace(buff, turns=1) for buff in buffs])


@lru_cache(maxsize=2048)
def _ceilings(_attacker: _Attacker) -> dict[Choice, float]:
    """Those known so far."""
    return {}


def _ceiling(attacker: _Attacker, choice: Choice) -> float:
    """The damage to an opponent without defences, where all else favours the attack.

    Both are nearly dead and far apart, no passive is resting, and another swing is nearly due.
    """
    patch = attacker.patch
    champion = Champion(
        id=attacker.id,
        spells=tuple(spell for spell, power in patch.spells.items() if power.hooks),
        at=BASE,
        hp=1,
        energy=0,
        level=attacker.level,
        experience=0,
        gold=0,
        items=attacker.items,
        ranks=dict(attacker.ranks),
        ready_on={},
        buffs=attacker.buffs,
        swing_carry=FIXED - 1,
        hidden=attacker.hidden,
        form=attacker.form,
    )
    team = Team(champion, 0, 1, ())
    me, foe = Trials(State(patch, "", 0, team, team), BLUE).attempt(choice)
    foe = replace(foe, buffs=(), kit=replace(foe.kit, hooks={}))
    foe.stats = replace(
        foe.stats, max_hp=attacker.foe_max_hp, armor=0, magic_resist=0, attack_guard=0, damage_taken=1
    )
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
