"""What becomes of matches and sockets when accounts change."""

import msgspec
from django.contrib.sessions.models import Session
from django.db.models.signals import post_delete, post_save, pre_delete
from django.dispatch import receiver

from accounts.models import Block, User
from accounts.signals import guest_adopted
from engine import SIDES
from matches import service
from matches.challenges.models import Attempt
from matches.ladder.ratings import rate, rating_of
from matches.live.hub import Nudge, announce, player_topic, session_topic
from matches.models import Match, Seat
from matches.state.play import Play


@receiver(guest_adopted)
def hand_over_matches(*, guest: User, user: User, **_kwargs: object) -> str | None:
    return service.hand_over_seats(guest=guest, user=user)


@receiver(post_save, sender=Block)
def part_blocked_players(*, instance: Block, **_kwargs: object) -> None:
    service.close_room_if_blocked(player_id=instance.blocker_id)


@receiver(pre_delete, sender=User)
def give_up_live_match(*, instance: User, **_kwargs: object) -> None:
    service.leave(player_id=instance.pk)
    announce(Nudge(player_topic(instance.pk)))


@receiver(post_save, sender=User)
def remove_banned_player(*, instance: User, **_kwargs: object) -> None:
    if not instance.is_active:
        give_up_live_match(instance=instance)


@receiver(post_delete, sender=Session)
def close_sockets_of_session(*, instance: Session, **_kwargs: object) -> None:
    announce(Nudge(session_topic(instance.session_key)))


@receiver(post_save, sender=User)
def hide_private_matches(*, instance: User, update_fields: frozenset[str] | None, **_kwargs: object) -> None:
    if instance.private_matches and (update_fields is None or "private_matches" in update_fields):
        service.hide_matches(player_id=instance.pk)


@receiver(service.match_ended)
def rate_players(*, match: Match, seats: dict[str, Seat], play: Play | None, **_kwargs: object) -> None:
    player_ids = [player_id for side in SIDES if play and (player_id := seats[side].player_id)]
    if play and match.rated and len(player_ids) == len(SIDES):
        scores = [float(match.winner == side) for side in SIDES]
        play.blue.rating, play.red.rating = rate(player_ids, scores, match.format)
        for side, player_id in zip(SIDES, player_ids, strict=True):
            play.hand(side).provisional = rating_of(player_id, match.format).provisional


@receiver(service.match_ended)
def judge_attempt(*, match: Match, play: Play | None, **_kwargs: object) -> None:
    attempt = Attempt.objects.filter(match=match)
    if play is None:
        attempt.update(cleared=False)
    elif trial := play.trial:
        attempt.update(cleared=trial.is_cleared, stars=msgspec.to_builtins(trial.earned))
