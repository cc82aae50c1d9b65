"""Line graphs over a match's turns, as SVG that stretches to the box that CSS gives it."""

from collections.abc import Mapping, Sequence

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

HEIGHT = 100

Points = Sequence[tuple[int, float]]


def line_graph(lines: Mapping[str, Points], *, label: str, top: float | None = None) -> SafeString:
    """`lines` maps a CSS class to (turn, value) points in order of turn. Values run from 0 to `top`.

    One unit of x is one turn, so a script moves `.cursor` by setting its `x1` and `x2` to a turn.
    """
    turns = [turn for points in lines.values() for turn, _ in points] or [0]
    first, last = min(turns), max(turns)
    ceiling = top or max((value for points in lines.values() for _, value in points), default=0) or 1
    return format_html(
        '<svg class="line-graph" viewBox="{first} 0 {width} {height}" preserveAspectRatio="none" role="img"'
        ' aria-label="{label}"><line class="midline" x1="{first}" x2="{last}" y1="50%" y2="50%"/>{lines}'
        '<line class="cursor" x1="{first}" x2="{first}" y2="{height}"/></svg>',
        first=first,
        last=last,
        width=max(last - first, 1),
        height=HEIGHT,
        label=label,
        lines=format_html_join(
            "",
            '<polyline class="{}" points="{}"/>',
            ((name, _path(points, ceiling)) for name, points in lines.items()),
        ),
    )


def _path(points: Points, ceiling: float) -> str:
    return " ".join(f"{turn},{HEIGHT * (1 - value / ceiling):.1f}" for turn, value in points)
