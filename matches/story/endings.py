"""How a match ended: the last sentence of its story, and the words of the end screen."""

from msgspec import Struct

from engine import BLUE, OPPONENT, SIDES, Frame
from engine.model.state import Winner
from matches.story.beat import Beat, Weight
from matches.story.book import book
from matches.story.voice import Voice


class Ending(Struct, frozen=True):
    headline: str
    text: str


def reason_name(language: str, reason: str) -> str:
    return book(language).say(f"reasons.{reason}")


def ending(voice: Voice, winner: Winner | None, reason: str) -> Ending:
    if winner is None:
        return Ending(voice.book.say("headlines.aborted"), voice.book.say("endings.aborted"))
    if winner == "draw":
        key = "endings.abandoned" if reason == "timeout" else "endings.draw"
        return Ending(voice.book.say("headlines.draw"), voice.book.say(key))
    seat = "watched" if voice.side is None else "won" if winner == voice.side else "lost"
    return Ending(voice.say(f"headlines.{seat}", winner), voice.say(f"endings.{reason}.{seat}", winner))


def closing_beat(frame: Frame) -> Beat | None:
    if frame.winner is None:
        return None
    winner = BLUE if frame.winner == "draw" else frame.winner
    loser = OPPONENT[winner]
    if frame.reason == "kill":
        how = "one" if any(frame.side(side).hp for side in SIDES) else "both"
        return Beat(Weight.HIT, winner, (f"closing.kill.{how}",), picture="kill", harms=loser)
    if frame.winner == "draw":
        return Beat(Weight.HIT, winner, ("closing.draw",), picture="standoff")
    picture = "rubble" if frame.reason == "tower" else "victory"
    return Beat(Weight.HIT, winner, (f"closing.{frame.reason}",), {"cs": frame.side(winner).cs}, picture)
