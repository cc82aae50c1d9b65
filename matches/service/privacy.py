"""Hiding a player's matches. Nothing shows one again: the opponent may be counting on it too."""

from django.db.models.signals import post_save
from django.dispatch import receiver

from accounts.models import User
from matches.models import Match
from matches.service.rooms import seating


@seating()  # Or a room that is being saved would write the old flag back.
def hide_matches(*, player_id: int) -> None:
    Match.objects.filter(seats__player=player_id, private=False).update(private=True)


@receiver(post_save, sender=User)
def _follow_setting(*, instance: User, update_fields: frozenset[str] | None, **_kwargs: object) -> None:
    if instance.private_matches and (update_fields is None or "private_matches" in update_fields):
        hide_matches(player_id=instance.pk)
