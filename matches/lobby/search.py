"""What a waiting page shows."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.translation import get_language

from engine import Patch
from matches import story
from matches.core.models import Ticket
from matches.core.patches import current_patch
from matches.lobby.penalties import penalty_of
from matches.lobby.tickets import at_the_front, standing
from matches.lobby.whereabouts import COMMITTED, Place, places_of
from matches.runtime import db_clock

BOT_OFFERED_AFTER = timedelta(seconds=15)


class Search(NamedTuple):
    """It carries the patch, because it is shown on the event loop, where no query may run.

    `left_in` is the code of the room that fell through, which put this one at the front.
    `departures` is how often this one has left, while the search is held back for that until `since`.
    """

    patch: Patch
    format: str
    rated: bool
    since: datetime
    offers_bot: bool
    left_in: str
    departures: int


# Still searching, seated, or out of the queue.
Progress = Search | Place | None


def searches_of(player_ids: Collection[int]) -> dict[int, Search]:
    patch, now = current_patch(), db_clock.now()
    front = dict(at_the_front().values_list("player", "match__code"))

    def search(ticket: Ticket) -> Search:
        since = ticket.created_at
        penalty = penalty_of(ticket.pk) if since > now else None
        facts = (
            since <= now - BOT_OFFERED_AFTER,
            front.get(ticket.pk, ""),
            penalty.departures if penalty else 0,
        )
        return Search(patch, ticket.format, ticket.rated, since, *facts)

    return {ticket.pk: search(ticket) for ticket in standing(patch).filter(player__in=player_ids)}


def progress_of(player_ids: Collection[int]) -> dict[int | None, Progress]:
    progress: dict[int | None, Progress] = {}
    progress.update(searches_of(player_ids).items())
    # Read second, so that a player who is paired between the two queries does not seem to have left.
    progress.update((pk, place) for pk, place in places_of(player_ids).items() if place.status in COMMITTED)
    return progress


def search_fragment(search: Search | None) -> str:
    if search is None:
        return render_to_string("lobby/parts.html#search_ended")
    return render_to_string("lobby/parts.html#search", search_context(search))


def search_context(search: Search) -> dict[str, object]:
    return {
        "search": search,
        "format": story.format_words(get_language(), search.patch, search.format).name,
        "waited": milliseconds_until(search.since, sign=-1),
        "remaining": milliseconds_until(search.since),
    }


def milliseconds_until(moment: datetime, sign: int = 1) -> str:
    """For `timers.js`, which then needs no right clock of its own. As text, it is never localised."""
    return str(sign * round((moment - db_clock.now()) / timedelta(milliseconds=1)))
