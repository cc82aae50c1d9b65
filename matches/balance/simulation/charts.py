"""A report's figures as charts: a row for each, with the live patch's bar beside the draft's."""

from dataclasses import dataclass
from math import ceil

from django.utils.translation import gettext_lazy as _

from engine.lab import Figure, Share
from matches.balance.simulation import words


@dataclass(frozen=True)
class Bar:
    """Positions are percentages of the chart's width, as SVG reads them."""

    text: str
    interval: str
    end: str
    low: str
    high: str
    standing: str
    standing_text: str


@dataclass(frozen=True)
class Row:
    name: str
    target: str
    matches: int
    mark: str
    bars: dict[str, Bar | None]
    gap: str
    verdict: str
    verdict_text: str


@dataclass(frozen=True)
class Chart:
    id: str
    title: str
    note: str
    rows: list[Row]


_AGAINST_ALL = _("Against all the others. A draw is half a win.")
_FIRST_NAMED = _("The first one's win rate, from both sides of the lane.")
_TITLES = {
    "champion": (_("Win rate by champion"), _AGAINST_ALL),
    "champions": (_("Win rate by matchup"), _FIRST_NAMED),
    "rival": (_("Win rate by play style"), _AGAINST_ALL),
    "rivals": (_("Play style against play style"), _FIRST_NAMED),
    "endings": (_("How matches end"), _("Each way to win should stay worth playing for.")),
    "length": (_("Match length"), _("The mean, then the share of matches of each length.")),
    "health": (_("Other game-health targets"), _("The upright line is the target.")),
    "intent": (_("Intent use"), _("The share of the bots' decisions that included it.")),
}


def charts(figures: list[Figure]) -> list[Chart]:
    found = []
    for name, (title, note) in _TITLES.items():
        if shown := sorted((each for each in figures if _chart_of(each) == name), key=_order):
            shares = [each for each in shown if each.group != "turns"]
            scale = _scale(shares) if name in {"length", "intent"} else 1
            rows = [row_of(each, _scale([each]) if each.group == "turns" else scale) for each in shown]
            found.append(Chart(name, str(title), str(note), rows))
    return found


def _chart_of(figure: Figure) -> str | None:
    if figure.group == "health" and figure.subject[0].startswith(("won_by_", "undecided")):
        return "endings"
    if figure.group == "length" and not any(each.value for each in _shares(figure)):
        return None
    return "length" if figure.group == "turns" else figure.group


def _order(figure: Figure) -> tuple[float, tuple[str, ...]]:
    match figure.group:
        case "intent":
            return -_shares(figure)[0].value, figure.subject
        case "length":
            return int(figure.subject[0]), ()
        case "health":
            return list(words.TARGET_NAMES).index(figure.subject[0]), ()
    return 0, figure.subject


def _shares(figure: Figure) -> list[Share]:
    return [each for each in (figure.live, figure.draft) if each]


def _scale(figures: list[Figure]) -> float:
    return max(ceil(10 * share.high) / 10 for each in figures for share in _shares(each)) or 1


def row_of(figure: Figure, scale: float) -> Row:
    live, draft, target = figure.live, figure.draft, figure.target
    gap = ""
    if live and draft and figure.verdict in {"changed", "doubtful", "noise"}:
        difference = draft.value - live.value
        gap = f"{difference:+z.1f}" if figure.group == "turns" else f"{100 * difference:+z.1f}%p"
    is_win_rate = figure.group.startswith(("champion", "rival"))
    return Row(
        name=words.figure_name(figure),
        target=words.target_text(target) if target else "",
        matches=figure.matches,
        mark=_position(target.limit, scale) if target else "50%" if is_win_rate else "",
        bars={"live": _bar(figure, live, scale), "draft": _bar(figure, draft, scale)},
        gap=gap,
        verdict=figure.verdict,
        verdict_text=str(words.VERDICTS[figure.verdict]),
    )


def _bar(figure: Figure, share: Share | None, scale: float) -> Bar | None:
    if share is None:
        return None
    factor, unit = (1, "") if figure.group == "turns" else (100, "%")
    standing = figure.target.standing(share) if figure.target else ""
    return Bar(
        text=f"{factor * share.value:.1f}{unit}",
        interval=f"{factor * share.low:.1f}–{factor * share.high:.1f}" if share.low < share.high else "",
        end=_position(share.value, scale),
        low=_position(share.low, scale),
        high=_position(share.high, scale),
        standing=standing,
        standing_text=str(words.STANDINGS.get(standing, "")),
    )


def _position(value: float, scale: float) -> str:
    return f"{100 * value / scale:.1f}%"
