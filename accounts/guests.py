"""Playing without signing up, and keeping those matches afterwards."""

from django.contrib.auth import login
from django.db import transaction
from django.http import HttpRequest

from accounts.limits import limit_rate
from accounts.models import User
from accounts.signals import guest_adopted

GUESTS_PER_ADDRESS = 200


def ensure_player(request: HttpRequest) -> User:
    """The signed-in user, or else a new guest who is signed in from now on."""
    if isinstance(request.user, User):
        return request.user
    limit_rate(request, "create_guest", per_address=GUESTS_PER_ADDRESS)
    guest = User.objects.create_guest()
    login(request, guest)
    return guest


def current_guest(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) and request.user.is_guest else None


def current_member(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) and not request.user.is_guest else None


@transaction.atomic
def adopt_guest(*, guest: User, user: User) -> None:
    # Two tabs may sign in at once; only the first finds the guest.
    if locked := User.objects.select_for_update().filter(pk=guest.pk, is_guest=True).first():
        guest_adopted.send(sender=User, guest=locked, user=user)
        locked.delete()
