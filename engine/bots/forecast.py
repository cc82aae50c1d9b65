"""What a rule-of-thumb bot expects of each choice, from trying it against the plain replies."""

from collections.abc import Iterator, Mapping
from operator import itemgetter

from msgspec import Struct

from engine.bots.matchups import Case, MatchupTable, TowerRisk
from engine.model.buffs import OVER_TIME
from engine.model.choices import LAST_HITTING, Choice
from engine.model.events import Attack
from engine.model.lane import OPPONENT, Side
from engine.model.state import View
from engine.model.units import points
from engine.rules import attacks, minions
from engine.rules.damage import tick
from engine.rules.fighter import Fighter
from engine.rules.offers import choices
from engine.rules.trials import Trials, copies

_Harm = tuple[float, float, bool]
_HARMLESS: _Harm = (0, 0, False)


class Forecast(Struct, frozen=True, gc=False):
    """An attack on the opponent `beats` the replies that it hits, and `loses_to` the others.

    `damage` is the best case, and `burn` the damage over time that it would start.
    """

    cost: float
    beats: tuple[str, ...]
    loses_to: tuple[str, ...]
    under_tower: TowerRisk
    damage: float = 0
    burn: float = 0
    can_kill: bool = False
    last_hits: int = 0


class Forecasts(Mapping[str, Forecast]):
    """One for each offered choice, in the menu's order. Each is worked out when it is first asked for."""

    def __init__(self, view: View, side: Side) -> None:
        self._trials = Trials(view, side)
        me, foe = self._trials.me, self._trials.foe
        replies = [foe.kit.choices[reply] for reply in choices(view, OPPONENT[side]) if "+" not in reply]
        if foe.began_hidden:
            replies = [reply for reply in replies if reply.attacks or reply.id == "BUSH_IN"]
        self._table = MatchupTable(me, foe, tuple(replies or [foe.choice]))
        self._known: dict[str, Forecast | None] = dict.fromkeys(choices(view, side))

    def __iter__(self) -> Iterator[str]:
        return iter(self._known)

    def __len__(self) -> int:
        return len(self._known)

    def __getitem__(self, name: str) -> Forecast:
        known = self._known[name] = self._known[name] or self._forecast(name)
        return known

    def _forecast(self, name: str) -> Forecast:
        known = self._trials.me.kit.choices
        choice = moving = known[name]
        (me, foe), cost = self._trials.after_cast(choice), 0.0
        if move := choice.move:
            cost = points(move.cost(me.was.ranks.get(move.slot, 1)))
            if choice.stance and not move.action.delivery:
                # A self-cast has done all that it does, and what is left is the plain stance.
                moving = known[choice.stance]
        best, harm = self._table.matchup(moving, me.move_cells), _HARMLESS
        if choice.attacks or choice.stance in LAST_HITTING:
            harm, me, foe = max([_play_case(me, foe, choice, case) for case in best.cases], key=itemgetter(0))
            if choice.stance in LAST_HITTING:
                minions.farm(me, foe)
        return Forecast(cost, best.beats, best.loses_to, best.under_tower, *harm, me.last_hits)


def forecast(view: View, side: Side) -> dict[str, Forecast]:
    return dict(Forecasts(view, side))


def _play_case(me: Fighter, foe: Fighter, choice: Choice, case: Case) -> tuple[_Harm, Fighter, Fighter]:
    me, foe = copies(me, foe, choice, foe.choice)
    me.at, me.ran_far = case.at, case.ran_far
    if not choice.attacks:
        return _HARMLESS, me, foe
    foe.choice, foe.at = case.reply, case.foe_at
    attacks.strike(me, foe)
    return _harm_done(me, foe), me, foe


def _harm_done(me: Fighter, foe: Fighter) -> _Harm:
    """The attacks' damage, the whole of the burn that they started, and whether the foe dies this turn."""
    damage, burn, dying = 0.0, 0.0, foe.harm
    for event in me.events:
        if isinstance(event, Attack):
            damage += event.damage
    for buff in foe.buffs:
        if buff.stat in OVER_TIME:
            dying += (each_turn := tick(foe, me, buff))
            burn += 0 if buff in foe.was.buffs else points(each_turn) * buff.turns
    return damage, burn, me.hurt_foe and dying >= foe.hp
