"""Every public result that passes the filters, in one answer."""

from dataclasses import dataclass
from typing import Annotated, Any

from django.db.models import QuerySet
from django.http import HttpRequest
from ninja import Query

from accounts.limits import address_of
from matches.api.app import api
from matches.api.limits import limit_opening
from matches.api.reading.filters import FILTERS, asked_in, documented
from matches.api.reading.results import ResultLine, newest_from, result_lines
from matches.api.streams import EXPORTS, Stream
from matches.api.threads import in_thread
from matches.core.models import Match
from matches.history.search import public_matches


@dataclass
class ExportLine(ResultLine):
    download: dict[str, Any] | None = None
    """With `downloads`: what `matches/{code}/download` gives, or null if the stored turns are damaged."""


@api.get("/export/matches", response=ExportLine, tags=["Matches"], openapi_extra=documented(FILTERS))
async def export_matches(
    request: HttpRequest,
    after: Annotated[int, Query(ge=0, lt=2**53, description="A line's `cursor`. 0 is the beginning.")] = 0,
    downloads: Annotated[
        bool, Query(description="Add every turn of each match, which is far slower.")
    ] = False,
) -> Stream:
    """Public matches that have a result, one to a line, up to the moment of the request.

    A result that comes later has a higher cursor, so the last one also serves to fetch what is new tomorrow.
    """

    def prepare() -> tuple[QuerySet[Match], int]:
        limit_opening(request)
        return public_matches(asked_in(request, FILTERS, besides=["after", "downloads"])), newest_from(after)

    matches, newest = await in_thread(prepare)
    return Stream(result_lines(matches, after, newest, downloads=downloads), EXPORTS, address_of(request))
