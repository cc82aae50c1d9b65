"""What a waiting page shows."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.translation import get_language

from engine import Patch
from matches import story
from matches.core.patches import current_patch
from matches.lobby.tickets import standing
from matches.lobby.whereabouts import COMMITTED, Place, places_of
from matches.runtime import db_clock

BOT_OFFERED_AFTER = timedelta(seconds=15)


class Search(NamedTuple):
    """It carries the patch, because it is shown on the event loop, where no query may run."""

    patch: Patch
    format: str
    rated: bool
    since: datetime
    offers_bot: bool


# Still searching, seated, or out of the queue.
Progress = Search | Place | None


def progress_of(player_ids: Collection[int]) -> dict[int | None, Progress]:
    patch, long_ago = current_patch(), db_clock.now() - BOT_OFFERED_AFTER
    progress: dict[int | None, Progress] = {
        ticket.pk: Search(
            patch, ticket.format, ticket.rated, ticket.created_at, ticket.created_at <= long_ago
        )
        for ticket in standing(patch).filter(player__in=player_ids)
    }
    # Read second, so that a player who is paired between the two queries does not seem to have left.
    progress.update((pk, place) for pk, place in places_of(player_ids).items() if place.status in COMMITTED)
    return progress


def search_fragment(search: Search | None) -> str:
    if search is None:
        return render_to_string("lobby/parts.html#search_ended")
    context = {
        "search": search,
        "format": story.format_words(get_language(), search.patch, search.format).name,
        "waited": round((db_clock.now() - search.since) / timedelta(milliseconds=1)),
    }
    return render_to_string("lobby/parts.html#search", context)
