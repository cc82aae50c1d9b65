"""What a choice achieved, in the game's terms."""

from engine.coach.review import Reason
from engine.model.lane import OPPONENT, Side
from engine.model.units import shown
from engine.rules.preview.results import Part
from engine.rules.turn import Turn


def merit(turn: Turn, side: Side) -> Reason | None:
    me, foe = Part(turn, side), Part(turn, OPPONENT[side])
    outcome, dealt, taken = turn.after.outcome, shown(foe.harm), shown(me.harm)
    if outcome:
        return Reason("won", detail=outcome.reason) if outcome.winner == side else None
    if foe.amounts["tower"]:
        return Reason("baited", foe.amounts["tower"])
    if foe.control and me.hits:
        return Reason("locked_down", detail=foe.control)
    if foe.failure:
        return Reason("foiled", action=foe.attacks[0].action, detail=foe.failure)
    if me.hits and dealt > taken:
        return Reason("traded", dealt - taken) if foe.hits and taken else Reason("punished", dealt)
    if me.amounts["siege"]:
        return Reason("sieged", me.amounts["siege"])
    return Reason("farmed", me.cs) if me.cs > 1 else None
