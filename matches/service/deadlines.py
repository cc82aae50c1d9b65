"""What happens when time runs out, in any phase."""

import logging
from contextlib import suppress

from django.db import DatabaseError, InterfaceError, transaction
from django.db.models import F, Value
from django.db.models.functions import Greatest

import engine
from engine import OPPONENT, SIDES
from matches.models import Match
from matches.refusals import RefusedError
from matches.service import editing
from matches.service.editing import Edit, changing, moment
from matches.service.endings import abort, close_room, finish
from matches.service.seats import seating
from matches.service.turns import resolve
from matches.state import clock
from matches.state.play import ABORTED, Ending

logger = logging.getLogger(__name__)


def overdue() -> dict[int, str]:
    """Their codes, by id."""
    return dict(Match.objects.filter(deadline__lte=moment(editing.now())).values_list("pk", "code"))


@transaction.atomic
def expire(match_id: int) -> None:
    """Does nothing unless the deadline has really passed, so an old or second timer is harmless."""
    due = Match.objects.select_for_update().filter(pk=match_id, deadline__lte=moment(editing.now()))
    if (found := due.values_list("status", "code").first()) is None:
        return
    status, code = found
    if status != Match.Status.PLAYING:
        close_room(match_id)
        return
    try:
        with changing(match_id) as edit:
            _time_out(edit)
    except DatabaseError:
        raise
    except Exception:
        logger.exception("It cannot go on, and is aborted", extra={"match": code})
        abort(match_id=match_id)


def forgive_outage() -> None:
    """Start every running clock again, with time to reconnect, so that downtime costs nobody anything."""
    resumes_at = editing.now() + clock.OUTAGE_SECONDS
    clocked = Match.objects.filter(deadline__isnull=False)
    earliest = Value(moment(resumes_at + clock.READY_ROOM_SECONDS))
    with seating():  # Which also locks several rooms, in an order of its own.
        clocked.filter(play__isnull=True).update(deadline=Greatest(F("deadline"), earliest))
    for match_id, code in list(clocked.filter(play__isnull=False).values_list("pk", "code")):
        try:
            _restart_clock(match_id, resumes_at)
        except (DatabaseError, InterfaceError):
            raise
        except Exception:
            # No deadline is enforced until this has gone through, so one match must not stop it.
            logger.exception("The clock could not be restarted", extra={"match": code})


def _restart_clock(match_id: int, resumes_at: float) -> None:
    with suppress(RefusedError), changing(match_id) as edit:
        if edit.play.opened_at is None:
            edit.play.deadline = resumes_at + clock.LOADING_SECONDS
        else:
            edit.play.opened_at = resumes_at


def _time_out(edit: Edit) -> None:
    play = edit.play
    if play.opened_at is None:
        finish(edit, ABORTED)
        return
    late = [side for side in SIDES if not play.hand(side).choice]
    for side in late:
        hand = play.hand(side)
        hand.misses, hand.reserve, hand.farming = hand.misses + 1, 0, False
        while slot := engine.recommended_skill(edit.state, side):
            edit.state = engine.learn(edit.state, side, slot)
    match [side for side in late if play.hand(side).misses >= clock.MISSES_TO_FORFEIT]:
        case []:
            resolve(edit)
        case [absent]:
            finish(edit, Ending(OPPONENT[absent], "timeout"))
        case _:
            finish(edit, ABORTED)
