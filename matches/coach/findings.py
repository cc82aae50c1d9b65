"""What the review says of the whole match: the key moments, the graph, its marks and the counts."""

from django.utils.translation import gettext

from engine.coach import TurnReview, accuracy, retries
from matches.coach.reading import COUNTED, MARKED, Reading
from matches.coach.words import VERDICTS
from matches.replay.graphs import line_graph


def findings(reading: Reading) -> dict[str, object]:
    turns, side, match = reading.turns, reading.side, reading.setup.match
    first = turns[0].turn - 1
    chances = [turns[0].chances(side)[0], *(each.chances(side)[1] for each in turns)]
    result = "win" if match.winner == side else "loss" if match.winner == reading.other.side else "draw"
    label = gettext("Chance of winning")
    return {
        "opens_at": reading.opening_turn,
        "verdict": reading.coach.summary(turns, side, result, match.reason),
        "moments": [judged(reading, each) for each in reading.moments],
        "retries": len(retries(turns, side)),
        "first": first,
        "chances": chances,
        "graph": line_graph({"me": list(enumerate(chances, first))}, label=label, top=100),
        "marks": [_mark(reading, each) for each in turns if each.side(side).verdict in MARKED],
        "players": [_player(reading), _player(reading.other)],
    }


def judged(reading: Reading, turn: TurnReview) -> dict[str, object]:
    """One side's verdict on a turn, in figures and words."""
    review, (before, after) = turn.side(reading.side), turn.chances(reading.side)
    return {
        "turn": turn.turn,
        "name": reading.name,
        "side": reading.side,
        "kind": review.verdict,
        "label": VERDICTS[review.verdict],
        "before": before,
        "after": after,
        "choice": reading.coach.choice_name(review, review.choice),
        "reply": reading.coach.reply_name(review, review.reply),
        "better": review.better and reading.coach.choice_name(review, review.better),
        "said": reading.coach.verdict(turn, reading.side),
    }


def _mark(reading: Reading, turn: TurnReview) -> dict[str, object]:
    """`x` and `y` are percent of the graph's width and height."""
    verdict = turn.side(reading.side).verdict
    label = str(VERDICTS[verdict])
    return {
        "turn": turn.turn,
        "kind": verdict,
        "label": label,
        "title": f"{gettext('Turn %(number)s') % {'number': turn.turn}}: {label}",
        "is_key": any(turn is each for each in reading.moments),
        "x": round(100 * (turn.turn - reading.turns[0].turn + 1) / len(reading.turns), 2),
        "y": 100 - turn.chances(reading.side)[1],
    }


def _player(reading: Reading) -> dict[str, object]:
    return {
        "name": reading.name,
        "side": reading.side,
        "accuracy": accuracy(reading.turns, reading.side),
        "counts": [(kind, VERDICTS[kind], reading.numbers_of(kind)) for kind in COUNTED],
    }
