"""The answer to a player who asks what a choice would come to. It reads only that player's view."""

import msgspec
from django.utils.safestring import SafeString

import engine
from engine import Patch, Side
from matches import story
from matches.core.state import MatchState
from matches.screen.fragments import fill_template, joined

CLOSED = SafeString('<div id="preview" hidden></div>')


def answer(language: str, patch: Patch, play: MatchState, side: Side, turn: int, choice: str) -> SafeString:
    """A request that crossed a new turn on its way is no mistake of the player's, and only closes it."""
    view = engine.view(play.state.under(patch), side)
    if play.ending or turn != play.open_turn or choice not in play.offered(view, side):
        return CLOSED
    if play.stage_state and play.stage_state.hides_outcomes:
        return CLOSED
    preview = engine.preview(view, side, choice)
    me, foe = (team.champion.id for team in view.teams(side))
    words = story.preview_words(language, patch, me, foe, preview)
    lane = {"shown": preview.likeliest, "rows": [row.sketch for row in preview.rows]}
    rows = (
        fill_template(
            language,
            "parts/preview.html#row",
            number=number,
            is_likeliest=number == preview.likeliest,
            ending=row.result.ending,
            dealt=row.result.dealt,
            taken=row.result.taken,
            cs=row.result.cs,
            **msgspec.structs.asdict(said),
        )
        for number, (row, said) in enumerate(zip(preview.rows, words.rows, strict=True))
    )
    return fill_template(
        language,
        "parts/preview.html#table",
        tuple(words.headings.items()),
        choice=choice,
        turn=turn,
        lane=msgspec.json.encode(lane).decode(),
        doubt=preview.doubt,
        cost=words.cost,
        rows=joined(rows),
        note=words.note,
    )
