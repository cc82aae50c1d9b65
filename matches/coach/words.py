"""A turn's review as the page shows it: a verdict in plain words, and the matrix as a picture."""

from dataclasses import dataclass

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from engine import Patch
from engine.coach import SideReview
from matches.screen.names import choice_name

VERDICTS = {
    "forced": _("No choice"),
    "late": _("Timed out"),
    "decided": _("Already decided"),
    "lucky": _("Lucky gamble"),
    "sound": _("Sound play"),
    "good_read": _("Good read"),
    "outread": _("Outread"),
    "gamble": _("Gamble"),
    "mistake": _("Mistake"),
}
_ROWS_SHOWN, _COLUMNS_SHOWN = 6, 5
# How far from the equilibrium's value, in thousandths, each deeper shade begins.
_SHADES = (10, 30, 80)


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


def percent(thousandths: int) -> int:
    return round(thousandths / 10)


def explanation(patch: Patch | None, review: SideReview, champion: str, foe: str) -> str:
    best = review.own[review.mix.index(max(review.mix))]
    values = {
        "choice": choice_name(patch, champion, review.choice),
        "reply": choice_name(patch, foe, review.reply),
        "best": choice_name(patch, champion, best),
        "value": percent(review.value),
        "expected": percent(review.expected),
        "got": percent(review.got),
    }
    sentences = {
        "forced": gettext("There was nothing to choose."),
        "late": gettext("The clock ran out, and “%(choice)s” was played by default."),
        "decided": gettext("The match was all but over, whatever was chosen."),
        "lucky": gettext(
            "“%(choice)s” paid off against “%(reply)s”. Against a sound opponent it is worth only "
            "%(expected)d%%, where “%(best)s” keeps %(value)d%%."
        ),
        "sound": gettext("“%(choice)s” gave up little or nothing against a sound opponent."),
        "good_read": gettext(
            "“%(choice)s” was just the answer to “%(reply)s”, "
            "and raised the chance from %(value)d%% to %(got)d%%."
        ),
        "outread": gettext(
            "“%(choice)s” was a sound choice that met its counter, “%(reply)s”. "
            "The chance fell from %(value)d%% to %(got)d%%, but it was no mistake."
        ),
        "gamble": gettext(
            "“%(choice)s” works only if the opponent obliges. "
            "Against sound play it is worth %(expected)d%%, where “%(best)s” keeps %(value)d%%."
        ),
        "mistake": gettext(
            "“%(choice)s” loses ground against sound play. Its chance of winning is %(expected)d%%, "
            "where “%(best)s” keeps %(value)d%%."
        ),
    }
    return sentences[review.verdict] % values


def matrix(
    patch: Patch | None, review: SideReview, champion: str, foe: str, *, whole: bool
) -> tuple[list[Line], list[Line]]:
    """Return the rows and columns: the played and sound choices first, and all of them if `whole`."""
    worth = [sum(map(int.__mul__, row, review.reply_mix)) for row in review.payoffs]
    danger = [-sum(map(int.__mul__, column, review.mix)) for column in zip(*review.payoffs, strict=True)]
    rows = _shown(review.own, review.choice, review.mix, worth, None if whole else _ROWS_SHOWN)
    columns = _shown(
        review.replies, review.reply, review.reply_mix, danger, None if whole else _COLUMNS_SHOWN
    )

    def cell(row: int, column: int) -> Cell:
        payoff = review.payoffs[row][column]
        depth = sum(abs(payoff - review.value) >= step for step in _SHADES)
        played = (review.own[row], review.replies[column]) == (review.choice, review.reply)
        return Cell(percent(payoff), f"{'up' if payoff > review.value else 'down'}-{depth}", played)

    return [
        Line(
            choice_name(patch, champion, review.own[row]),
            percent(review.mix[row]),
            review.own[row] == review.choice,
            tuple(cell(row, column) for column in columns),
        )
        for row in rows
    ], [
        Line(
            choice_name(patch, foe, review.replies[each]),
            percent(review.reply_mix[each]),
            review.replies[each] == review.reply,
        )
        for each in columns
    ]


def _shown(choices: list[str], played: str, mix: list[int], merit: list[int], most: int | None) -> list[int]:
    ranked = sorted(
        range(len(choices)), key=lambda index: (choices[index] != played, -mix[index], -merit[index])
    )
    needed = {index for index in ranked if mix[index] or choices[index] == played}
    spare = [index for index in ranked if index not in needed][
        : None if most is None else max(most - len(needed), 0)
    ]
    return [index for index in ranked if index in needed or index in spare]
