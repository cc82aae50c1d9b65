"""Keeping two players apart."""

from django.core.exceptions import BadRequest
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import rows
from accounts.guests import ensure_player
from accounts.limits import limit_rate
from accounts.models import Block, User
from accounts.preferences import SWITCH_STATES


def blocks_by(user_id: int | None) -> QuerySet[Block]:
    return Block.objects.filter(blocker=user_id) if user_id else Block.objects.none()


def has_blocked(blocker_id: int | None, blocked_id: int | None) -> bool:
    return bool(rows.first(Block, "blocker_id = %s AND blocked_id = %s", blocker_id, blocked_id))


def are_kept_apart(one_id: int | None, other_id: int | None) -> bool:
    """A block keeps two players apart, whichever of them made it."""
    either = "(blocker_id = %s AND blocked_id = %s) OR (blocker_id = %s AND blocked_id = %s)"
    return bool(rows.first(Block, either, one_id, other_id, other_id, one_id))


def switch_block(request: HttpRequest, other: User) -> None:
    """Block or unblock, as the posted `blocked` says."""
    wanted = SWITCH_STATES.get(request.POST.get("blocked", ""))
    if wanted is None or other.pk == request.user.pk:
        raise BadRequest
    limit_rate(request, "block", per_address=600, per_player=30)
    if wanted:
        Block.objects.get_or_create(blocker=ensure_player(request), blocked=other)
    else:
        blocks_by(request.user.pk).filter(blocked=other).delete()


@require_safe
@never_cache
def blocked_players(request: HttpRequest) -> HttpResponse:
    blocks = blocks_by(request.user.pk).select_related("blocked").order_by("-pk")
    return render(request, "account/blocked.html", {"blocks": blocks})


@require_POST
def unblock(request: HttpRequest, block_id: int) -> HttpResponse:
    blocks_by(request.user.pk).filter(pk=block_id).delete()
    return redirect("blocked_players")
