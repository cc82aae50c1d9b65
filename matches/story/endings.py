"""How a match ended, in the words of the end screen."""

from msgspec import Struct

from engine import OPPONENT, SIDES, Frame, Side
from engine.model import Winner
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
    tied = frame if frame and is_tied(frame, reason) else None
    lead = f"{voice.book.say(f'ties.{reason}')} " if tied else ""
    if winner == "draw":
        return Ending(voice.book.say("headlines.draw"), lead + voice.book.say("endings.draw"))
    seat = "watched" if voice.side is None else "won" if winner == voice.side else "lost"
    text = _tie_break(voice, winner, tied) if tied else voice.say(f"endings.{reason}.{seat}", winner)
    return Ending(voice.say(f"headlines.{seat}", winner, name=voice.names[winner]), lead + text)


def is_tied(frame: Frame, reason: str) -> bool:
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
