"""Ending matches from outside, even those whose stored state or patch no longer loads."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import msgspec
from django.db import Error as DatabaseError
from django.db import transaction
from msgspec import Struct, field

from engine import Side
from matches.core.models import Match
from matches.core.refusals import RefusedError
from matches.core.state import ABORTED
from matches.core.turns import Abort, Surrender
from matches.service.endings import close_room, match_ended
from matches.service.moves import carry_out

logger = logging.getLogger(__name__)


class _Share(Struct):
    has_chosen: bool = True


class _Remains(Struct):
    """What is worth saving of a `MatchState` that cannot go on: enough for the end screen and the replay."""

    blue: _Share = field(default_factory=_Share)
    red: _Share = field(default_factory=_Share)
    turn_seconds: int | None = None


@transaction.atomic
def abort(*, match_id: int) -> None:
    """End a room or a match without a result."""
    match = Match.objects.select_for_update().get(pk=match_id)
    if match.status == Match.Status.FINISHED:
        raise RefusedError("finished")
    if match.play is None:
        close_room(match_id)
        return
    try:
        carry_out(match_id, Abort())
    except DatabaseError:
        raise
    except Exception:
        logger.exception("It no longer loads, and is aborted unread", extra={"match": match.code})
        _abort_unread(match)


def give_up(match_id: int, side: Side) -> None:
    """Surrender for a player, unless the match has just ended by itself."""
    with aborted_if_broken(match_id):
        carry_out(match_id, Surrender(side))


@contextmanager
def aborted_if_broken(match_id: int) -> Iterator[None]:
    """For a command that must leave nobody stuck. A refusal of it is no failure."""
    with suppress(RefusedError):
        try:
            yield
        except (RefusedError, DatabaseError):
            raise
        except Exception:
            code = Match.objects.values_list("code", flat=True).get(pk=match_id)
            logger.exception("It cannot go on, and is aborted", extra={"match": code})
            abort(match_id=match_id)


def _abort_unread(match: Match) -> None:
    try:
        remains = msgspec.json.decode(match.play or b"", type=_Remains)
    except (msgspec.DecodeError, UnicodeError):
        remains = _Remains()
    close_room(match.pk)
    match_ended.send(Match, match=match, seats={}, play=None)
    # An empty `rematch` offers none.
    ended = msgspec.structs.asdict(remains) | {"ending": ABORTED, "rematch": ""}
    Match.objects.filter(pk=match.pk).update(play=msgspec.json.encode(ended))
