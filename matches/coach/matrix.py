"""A turn's table of choices against replies, as the page draws it."""

from dataclasses import dataclass

from engine.coach import SideReview
from matches.coach.reading import Reading

# How many points from the turn's value each deeper shade begins.
_SHADES = (1, 3, 8)


@dataclass(frozen=True)
class Cell:
    percent: int
    shade: str
    played: bool


@dataclass(frozen=True)
class Line:
    """A row or a column: a choice, how often a sound player takes it, and whether this player did."""

    name: str
    share: int
    played: bool
    cells: tuple[Cell, ...] = ()


def matrix(reading: Reading, review: SideReview) -> dict[str, list[Line]] | None:
    if not (table := review.table):
        return None

    def cell(choice: str, reply: str, payoff: int) -> Cell:
        depth = sum(abs(payoff - table.value) >= step for step in _SHADES)
        played = (choice, reply) == (review.choice, review.reply)
        return Cell(payoff, f"{'up' if payoff > table.value else 'down'}-{depth}", played)

    rows = [
        Line(
            reading.coach.choice_name(review, choice),
            share,
            choice == review.choice,
            tuple(cell(choice, *each) for each in zip(table.replies, payoffs, strict=True)),
        )
        for choice, share, payoffs in zip(table.own, table.mix, table.payoffs, strict=True)
    ]
    columns = [
        Line(reading.coach.reply_name(review, reply), share, reply == review.reply)
        for reply, share in zip(table.replies, table.reply_mix, strict=True)
    ]
    return {"rows": rows, "columns": columns}
