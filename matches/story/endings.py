"""How a match ended: the last sentence of its story, and the words of the end screen."""

from msgspec import Struct

from engine import BLUE, OPPONENT, SIDES, Frame, Side
from engine.model import Winner
from matches.story.beat import Beat, Weight, When
from matches.story.book import book
from matches.story.voice import Voice


class Ending(Struct, frozen=True):
    headline: str
    text: str


def reason_name(language: str, reason: str) -> str:
    return book(language).say(f"reasons.{reason}")


def ending(voice: Voice, winner: Winner | None, reason: str, frame: Frame | None) -> Ending:
    if winner is None:
        return Ending(voice.book.say("headlines.aborted"), voice.book.say("endings.aborted"))
    tied = frame if frame and _is_tied(frame, reason) else None
    lead = f"{voice.book.say(f'ties.{reason}')} " if tied else ""
    if winner == "draw":
        return Ending(voice.book.say("headlines.draw"), lead + voice.book.say("endings.draw"))
    seat = "watched" if voice.side is None else "won" if winner == voice.side else "lost"
    text = _tie_break(voice, winner, tied) if tied else voice.say(f"endings.{reason}.{seat}", winner)
    return Ending(voice.say(f"headlines.{seat}", winner), lead + text)


def _is_tied(frame: Frame, reason: str) -> bool:
    """Return whether both sides met the winning condition in the same turn."""
    sides = [frame.side(side) for side in SIDES]
    return {
        "kill": not any(side.hp for side in sides),
        "tower": not any(side.tower_hp for side in sides),
        "cs": all(side.cs >= frame.cs_to_win for side in sides),
        "turn_limit": True,
    }.get(reason, False)


def _tie_break(voice: Voice, winner: Side, frame: Frame) -> str:
    won, lost = frame.side(winner), frame.side(OPPONENT[winner])
    measure = "cs" if won.cs != lost.cs else "tower" if won.tower_hp != lost.tower_hp else "health"
    return voice.say(f"tie_breaks.{measure}", winner, cs=won.cs, other_cs=lost.cs)


def closing_beat(frame: Frame, listener: Side | None) -> Beat | None:
    if frame.winner is None or frame.reason is None:
        return None
    winner = BLUE if frame.winner == "draw" else frame.winner
    key = f"closing.{frame.reason}.{'both' if _is_tied(frame, frame.reason) else 'one'}"
    if frame.reason == "kill":
        # When both die, the story explains the viewer's own death.
        fallen = listener if listener and not frame.side(listener).hp else OPPONENT[winner]
        return Beat(Weight.HIT, winner, (key,), picture="kill", harms=fallen, when=When.END)
    if frame.winner == "draw":
        return Beat(Weight.HIT, winner, ("closing.draw",), picture="standoff", when=When.END)
    picture = "rubble" if frame.reason == "tower" else "victory"
    return Beat(Weight.HIT, winner, (key,), {"cs": frame.side(winner).cs}, picture, when=When.END)
