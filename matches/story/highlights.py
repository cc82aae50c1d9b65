"""The turns that get a caster's voice: the end of the match, a narrow escape and a called bluff."""

from msgspec import Struct

from engine import BLUE, OPPONENT, Frame, Side
from matches.story.beat import Beat, Weight, When
from matches.story.endings import is_tied
from matches.story.memory import Memory, was_evaded
from matches.story.remarks import missed_flash
from matches.story.side_turn import SideTurn, share_lost
from matches.story.voice import Voice

_ESCAPING_HEALTH = 0.3
_SURVIVING_HEALTH = 0.06
_TURNS_BETWEEN_ESCAPES = 4
_BOASTING_BLOW = 0.2
_TURNS_BETWEEN_BOASTS = 5


class Highlight(Struct, frozen=True):
    """The caster's `lead` comes before the events and the `cry` after. `extras` are told if they fit."""

    lead: Beat
    cry: Beat
    extras: tuple[Beat | None, ...] = ()


def highlight(
    voice: Voice, memory: Memory, sides: dict[Side, SideTurn], frame: Frame, bluffer: Side | None
) -> Highlight | None:
    """It also notes an escape or a bluff in `memory`, for the recap."""
    if bluffer:
        memory.sides[bluffer].caught_bluffing_on = frame.turn
    if frame.winner:
        return _ending(voice, memory, sides, frame)
    for me in sides.values():
        past = memory.sides[me.side]
        is_due = past.escaped_on is None or frame.turn - past.escaped_on >= _TURNS_BETWEEN_ESCAPES
        if past.health <= _ESCAPING_HEALTH and is_due:
            foe = sides[OPPONENT[me.side]]
            has_survived = foe.dealt and past.health <= _SURVIVING_HEALTH < past.health_before
            if has_survived or (was_evaded(foe) and past.health_before <= _ESCAPING_HEALTH):
                past.escaped_on = frame.turn
                return _called("survival" if has_survived else "escape", me, quotation(voice, me, "escape"))
    if bluffer:
        caller = sides[OPPONENT[bluffer]]
        return _called("bluff", caller, quotation(voice, caller, "unfooled"))
    return None


def boast(voice: Voice, memory: Memory, me: SideTurn, foe: SideTurn, turn: int) -> Beat | None:
    """A champion speaks now and then after a heavy blow that cost little."""
    if not me.dealt or me.dealt < foe.after.max_hp * _BOASTING_BLOW:
        return None
    last = memory.mentioned.get(("boast",))
    if 2 * share_lost(me, foe) > share_lost(foe, me) or (last and turn - last < _TURNS_BETWEEN_BOASTS):
        return None
    return quotation(voice, me, "boast", once=("boast",))


def quotation(voice: Voice, me: SideTurn, occasion: str, once: tuple[str] | None = None) -> Beat | None:
    key = f"{me.champion}.voice.{occasion}"
    if key not in voice.book:
        return None
    return Beat(Weight.NEWS, me.side, ("speaker", key), when=When.QUOTATION, once=once)


def _ending(voice: Voice, memory: Memory, sides: dict[Side, SideTurn], frame: Frame) -> Highlight:
    assert frame.winner
    assert frame.reason
    winner = sides[BLUE if frame.winner == "draw" else frame.winner]
    loser = sides[OPPONENT[winner.side]]
    last_word = None if frame.winner == "draw" else quotation(voice, winner, "win")
    if frame.reason == "kill" and winner.after.hp:
        cause = "dive" if loser.hurt.get("tower", 0) > winner.dealt else "blow" if winner.dealt else "fading"
        cause = "brawl" if cause == "blow" and loser.dealt else cause
        flash = missed_flash(memory.sides[loser.side], loser, frame.turn) if winner.dealt else None
        return _called(f"kill.{cause}", winner, flash, last_word, picture="kill")
    if frame.reason == "kill":
        return _called("double_kill", winner, picture="kill")
    if frame.winner == "draw":
        return _called("draw", winner, picture="standoff")
    picture = "rubble" if frame.reason == "tower" else "victory"
    kind = "decision" if is_tied(frame, frame.reason) else frame.reason
    return _called(kind, winner, last_word, picture=picture)


def _called(kind: str, me: SideTurn, *extras: Beat | None, picture: str | None = None) -> Highlight:
    return Highlight(
        Beat(Weight.HIT, me.side, (f"caster.{kind}.lead",), when=When.LEAD),
        Beat(Weight.HIT, me.side, (f"caster.{kind}.cry",), picture=picture, when=When.CRY),
        extras,
    )
