"""Turns that the coach plays, as fragments of the board."""

import msgspec

import engine
from engine import OPPONENT, Report, Side, State, Turn
from engine.model import place_on_map
from matches.replay.sight import uncovered
from matches.screen.board import Board
from matches.screen.pieces import Parts


def position(board: Board, state: State, report: Report) -> Parts:
    """The status bars and the lane, with no more than the board's side could see."""
    if board.side and not state.outcome:
        frame, report = engine.frame(engine.view(state, board.side)), engine.witnessed(report, board.side)
    else:
        frame = uncovered(engine.frame(state), OPPONENT[board.left])
    return board.status(frame) | {"lane_update": board.lane(frame, report)}


def sketch(turn: Turn, side: Side) -> str:
    """For `static/js/coach/sketch.js`: the moves and shots, and where each champion set out from."""
    before = engine.frame(turn.before)
    starts = [place_on_map(side, before.side(each).at) for each in (side, OPPONENT[side])]
    return msgspec.json.encode([engine.sketch(turn, side), *starts]).decode()
