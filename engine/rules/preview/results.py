"""What one turn came to for a player: its figures, and the one reason that explains them best."""

from collections import defaultdict
from typing import Literal

from msgspec import Struct

from engine.model.choices import Choice
from engine.model.events import Attack, Disabled, Event, Healed, Hurt, Recall, Shielded, TowerHit
from engine.model.lane import OPPONENT, Side
from engine.model.units import shown
from engine.rules.turn import Turn

Ending = Literal["win", "loss", "draw"]


class Result(Struct, frozen=True, gc=False):
    """`dealt` and `taken` are all that gets past shields, from champions, minions and towers alike.

    `reason` is a key of the phrase books' `preview.reasons`, and `amount` the figure that it speaks of.
    """

    dealt: int
    taken: int
    cs: int
    ending: Ending | None
    reason: str
    amount: int = 0


class Part:
    """One side's share of a turn. `amounts` has the damage that it bore by source, and its other sums."""

    def __init__(self, turn: Turn, side: Side) -> None:
        self.turn, self.side = turn, side
        before, after = turn.before.team(side), turn.after.team(side)
        self.was, self.now = before.champion, after.champion
        self.cs = after.cs - before.cs
        self.attacks: list[Attack] = []
        self.hits: list[Attack] = []
        self.control: str | None = None
        self.recall: str | None = None
        self.harm = 0.0
        self.amounts: defaultdict[str, int] = defaultdict(int)
        for event in turn.report.events:
            if event.by != side:
                if type(event) is Attack:
                    self.harm += event.damage
            else:
                self._note(event)
        # An attack on the wave that misses the opponent has not failed.
        self.failure = (
            self.attacks[0].why if self.attacks and not self.hits and self.choice.offensive else None
        )

    @property
    def choice(self) -> Choice:
        chosen = self.turn.report.choice(self.side)
        assert chosen
        return self.was.kit(self.turn.before.patch).choices[chosen]

    @property
    def has_shadow(self) -> bool:
        return self.was.stats(self.turn.before.patch).second_origin is not None

    @property
    def starts_burning(self) -> bool:
        patch = self.turn.before.patch
        return self.now.stats(patch).burn > self.was.stats(patch).burn

    def _note(self, event: Event) -> None:
        if type(event) is Attack:
            self.attacks.append(event)
            if event.result == "hit":
                self.hits.append(event)
        elif type(event) is Hurt:
            self.harm += event.damage
            self.amounts[event.source] += shown(event.damage)
        elif type(event) is Shielded:
            self.harm -= event.amount
            self.amounts["shielded"] += shown(event.amount)
        elif type(event) is Healed:
            self.amounts["healed"] += shown(event.amount)
        elif type(event) is TowerHit and event.source == "champion":
            self.amounts["siege"] += shown(event.damage)
        elif type(event) is Disabled and not event.resisted:
            self.control = event.control
        elif type(event) is Recall:
            self.recall = event.stage


def result(turn: Turn, side: Side) -> Result:
    me, foe = Part(turn, side), Part(turn, OPPONENT[side])
    figures = shown(foe.harm), shown(me.harm), me.cs
    if outcome := turn.after.outcome:
        ending: Ending = "draw" if outcome.winner == "draw" else "win" if outcome.winner == side else "loss"
        cause = outcome.reason if me.now.hp or foe.now.hp else "both_die"
        return Result(*figures, ending, f"{ending}.{cause}" if ending != "draw" else "draw")
    return Result(*figures, None, *(_upset(me, foe) or _exchange(me, foe) or _calm(me, foe)))


_Reason = tuple[str, int]


def _upset(me: Part, foe: Part) -> _Reason | None:
    """What a player would least expect comes first: the tower, control, a failure, the minions."""
    if fire := me.amounts["tower"]:
        return "tower", fire
    if me.control:
        return f"suffers.{me.control}", 0
    if me.failure:
        return f"fails.{me.failure}", 0
    if foe.control:
        return f"inflicts.{foe.control}", 0
    if shortfall := _shortfall(me):
        return shortfall, 0
    if fire := foe.amounts["tower"]:
        return "own_tower", fire
    if 0 < (fire := me.amounts["minions"]) <= shown(me.harm) <= fire * 2:
        return "minions", fire
    return None


def _shortfall(me: Part) -> str | None:
    """Why an attack that landed did less than it might have."""
    if not me.hits:
        return None
    first, move = me.attacks[0], me.choice.move
    if first.why == "too_close":
        return "too_close"
    if len(me.hits) < len(me.attacks):
        return "skill_only" if first.result == "hit" else "swings_only"
    if move and move.action.echoed and me.has_shadow and first.shadow != "too":
        return "shadow_only" if first.shadow else "shadow_misses"
    return None


def _exchange(me: Part, foe: Part) -> _Reason | None:
    for kind in ("shielded", "healed"):
        if me.amounts[kind]:
            return kind, me.amounts[kind]
    if me.hits:
        if foe.amounts["shielded"]:
            return "their_shield", foe.amounts["shielded"]
        if not any(each.damage for each in me.hits) and foe.starts_burning:
            return "burn", 0
        if foe.hits and shown(me.harm):
            return "trade", 0
        return "through_minions" if me.hits[0].why == "past_cover" else "hit", 0
    if foe.failure:
        return f"foils.{foe.failure}", 0
    if foe.hits:
        why = foe.hits[0].why
        if foe.amounts["minions"]:
            return "struck.avenged", 0
        return f"struck.{why if why in {'past_cover', 'no_cover', 'caught', 'too_close'} else 'exposed'}", 0
    return None


def _calm(me: Part, foe: Part) -> _Reason:
    if siege := me.amounts["siege"]:
        return "siege", siege
    if siege := foe.amounts["siege"]:
        return "besieged", siege
    if me.recall in {"channel", "home", "cancelled"}:
        return f"recall.{me.recall}", 0
    return "lingering" if shown(me.harm) or shown(foe.harm) else "quiet", 0
