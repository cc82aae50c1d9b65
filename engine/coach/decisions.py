"""A player's turn as a situation and a kind of choice, read from stored turns without the rules."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from engine.frames import Frame
from engine.model.choices import BASIC_ATTACK, FORCED, STANCES
from engine.model.events import Attack, Report
from engine.model.lane import OPPONENT, Side

Cue = Literal["missed", "landed", "foe_missed", "pressed", "last_hit", "low", "foe_low", "foe_hidden"]
Kind = Literal["last_hit", "push", "attack", "step_up", "dodge", "back_off", "dash", "bush", "wait"]

LOW_HEALTH_PERCENT = 30

_STANCE_KINDS: dict[str, Kind] = {
    "CS_SAFE": "last_hit",
    "CS_PUSH": "push",
    "AA_TOWER": "push",
    "ALL_IN": "attack",
    "PRESS": "step_up",
    "HARASS_POS": "step_up",
    "MV_DODGE": "dodge",
    "RETREAT": "back_off",
    "RECALL": "back_off",
    "BUSH_IN": "bush",
    "BUSH_OUT": "step_up",
}
_DASH_ENDINGS = ("FLASH", "_AWAY", "_SWAP", "_MINION")
_SKILL_KEYS = "QWER"


class Situation(NamedTuple):
    """`skill` is the key of the player's own skill that missed or landed."""

    cue: Cue
    skill: str = ""


def kind_of(choice: str) -> Kind:
    stance = choice.partition("+")[0]
    if choice.endswith(BASIC_ATTACK):
        return "attack"
    if stance in STANCES:
        return _STANCE_KINDS.get(stance, "wait")
    return "dash" if choice.endswith(_DASH_ENDINGS) else "attack"


def is_free(choice: str) -> bool:
    """Under a stun or a charm, only a spell is chosen."""
    return choice.partition("+")[0] not in FORCED.values()


def situations(last_turn: Report, frame: Frame, side: Side) -> Iterator[Situation]:
    """What the player could see before choosing. `last_turn` is as they witnessed it, and led to `frame`."""
    me, foe = frame.side(side), frame.side(OPPONENT[side])
    if foe.away:
        return  # Nobody is there to read a habit, and such turns may play themselves.
    yield from _after_skills(last_turn, side)
    if (reply := last_turn.choice(OPPONENT[side])) and kind_of(reply) in {"attack", "step_up"}:
        yield Situation("pressed")
    if any(minion.low for minion in foe.minions):
        yield Situation("last_hit")
    if 100 * me.hp < LOW_HEALTH_PERCENT * me.max_hp:
        yield Situation("low")
    if foe.hidden:
        yield Situation("foe_hidden")
    elif 100 * foe.hp < LOW_HEALTH_PERCENT * foe.max_hp:
        yield Situation("foe_low")


def _after_skills(last_turn: Report, side: Side) -> Iterator[Situation]:
    for attack in last_turn.events:
        if isinstance(attack, Attack) and (key := _skill_key(attack.action)):
            if attack.by == side:
                yield Situation("landed" if attack.result == "hit" else "missed", key)
            elif attack.result != "hit":
                yield Situation("foe_missed")


def _skill_key(action: str) -> str:
    key = action.partition("_")[0].rstrip("12")
    return key if len(key) == 1 and key in _SKILL_KEYS else ""
