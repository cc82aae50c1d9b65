"""What the player, who is always blue, has done in a stage so far."""

from msgspec import Struct

from engine.model.choices import Choice
from engine.model.events import Attack, Hurt, LastHit, MissedCs, TowerHit
from engine.model.lane import BLUE, RED, Side
from engine.model.state import State
from engine.rules.turn import Turn


class Progress(Struct, frozen=True, omit_defaults=True):
    """`lowest_health` is a percentage. `used` are slots (a skill's letter, a spell's or an item's id), and
    `landed` has the action of each attack that hit. `damage` is all that the player dealt, before
    shields, and `tower_damage` what the player's swings did. `ambushes` and `tower_shots` count turns."""

    turns: int = 0
    last_hits: int = 0
    missed_cs: int = 0
    landed: tuple[str, ...] = ()
    wasted: int = 0
    damage: float = 0
    ambushes: int = 0
    evaded: int = 0
    flashed_away: int = 0
    hits_taken: int = 0
    tower_damage: float = 0
    tower_shots: int = 0
    lowest_health: float = 100
    used: tuple[str, ...] = ()

    @classmethod
    def at_start(cls, state: State) -> "Progress":
        return cls(lowest_health=health_percent(state))

    def after(self, turn: Turn) -> "Progress":
        mine = [event for event in turn.report.events if event.by == BLUE]
        hits, misses = _attacks(turn, BLUE)
        suffered, escaped = _attacks(turn, RED)
        move = _choice(turn, BLUE).move
        slot = move and move.slot
        return Progress(
            turns=self.turns + 1,
            last_hits=self.last_hits + sum(event.count for event in mine if isinstance(event, LastHit)),
            missed_cs=self.missed_cs + sum(event.count for event in mine if isinstance(event, MissedCs)),
            landed=self.landed + tuple(attack.action for attack in hits),
            wasted=self.wasted + len(misses),
            damage=self.damage + turn.report.damage_by(BLUE),
            ambushes=self.ambushes + any(attack.ambush for attack in hits),
            evaded=self.evaded + len(escaped),
            flashed_away=self.flashed_away + any(attack.why == "blink" for attack in escaped),
            hits_taken=self.hits_taken + len(suffered),
            tower_damage=self.tower_damage
            + sum(each.damage for each in mine if isinstance(each, TowerHit) and each.source == "champion"),
            tower_shots=self.tower_shots
            + any(isinstance(each, Hurt) and each.source == "tower" for each in mine),
            lowest_health=min(self.lowest_health, health_percent(turn.after)),
            used=(*self.used, slot) if slot and slot not in self.used else self.used,
        )


def _choice(turn: Turn, side: Side) -> Choice:
    choices = turn.before.team(side).champion.kit(turn.before.patch).choices
    return choices[turn.report.choice(side) or "WAIT"]


def _attacks(turn: Turn, side: Side) -> tuple[list[Attack], list[Attack]]:
    """Those that hit, and those that failed. A skill that was cast at the wave cannot fail."""
    attacks = [event for event in turn.report.events if isinstance(event, Attack) and event.by == side]
    if not attacks:
        return [], []
    choice = _choice(turn, side)
    was_meant = choice.aimed or choice.swings
    hits = [attack for attack in attacks if attack.result == "hit"]
    return hits, [attack for attack in attacks if attack.result != "hit" and was_meant]


def health_percent(state: State) -> float:
    me = state.blue.champion
    return 100 * me.hp / me.stats(state.patch).max_hp
