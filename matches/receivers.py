"""What becomes of matches when accounts change."""

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import guest_adopted
from matches.models import Seat


@receiver(guest_adopted)
def hand_over_matches(*, guest: User, user: User, **_kwargs: object) -> None:
    Seat.objects.filter(player=guest).update(player=user)
