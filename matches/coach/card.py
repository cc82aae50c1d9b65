"""What the review says of one turn, and the two turns that its lane can play: the real one and the better."""

import msgspec

import engine
from engine import Patch
from engine.coach import Step, TurnReview, other_turn, retrace
from matches.coach.findings import judged
from matches.coach.matrix import matrix
from matches.coach.positions import position, sketch
from matches.coach.reading import COUNTED, Reading
from matches.screen.board import Board


def card(reading: Reading, number: int, board: Board) -> dict[str, object]:
    about: dict[str, object] = {"turn": number, "side": reading.side, "as": board.side or "all"}
    if not (turn := reading.at(number)):
        return about
    review = turn.side(reading.side)
    return about | {
        "own": judged(reading, turn),
        "theirs": judged(reading.other, turn),
        "review": review,
        "steps": _steps(reading, turn),
        "views": reading.played(number, lambda step, patch: _views(reading, turn, board, step, patch)),
        "matrix": matrix(reading, review),
    }


def _steps(reading: Reading, turn: TurnReview) -> dict[str, int] | None:
    """The turn's place among those with its verdict, and its neighbours there, going round."""
    verdict = turn.side(reading.side).verdict
    alike = reading.numbers_of(verdict)
    if verdict not in COUNTED or len(alike) == 1:
        return None
    index = alike.index(turn.turn)
    later = alike[(index + 1) % len(alike)]
    return {"place": index + 1, "count": len(alike), "earlier": alike[index - 1], "later": later}


def _views(reading: Reading, turn: TurnReview, board: Board, step: Step, patch: Patch) -> dict[str, object]:
    side, real = reading.side, retrace(step, patch)
    views: dict[str, object] = {
        "played": {"outcome": engine.result(real, side), "sketch": sketch(real, side)}
    }
    if better := turn.side(side).better:
        other = other_turn(step, patch, side, better)
        parts = {name: str(part) for name, part in position(board, other.after, other.report).items()}
        views["better"] = {
            "outcome": engine.result(other, side),
            "sketch": sketch(other, side),
            "parts": msgspec.json.encode(parts, enc_hook=str.__str__).decode(),
        }
    return views
