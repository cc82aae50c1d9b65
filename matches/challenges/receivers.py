import msgspec
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import guest_adopted
from matches import service
from matches.balance.publishing import views as publishing
from matches.balance.publishing.service import published
from matches.challenges.daily.results import record_of
from matches.challenges.models import TUTORIAL, Attempt
from matches.challenges.patches import follow_live_patch
from matches.challenges.progress import is_locked, next_after, unlocked
from matches.challenges.proof_report import proof_report
from matches.coach.habit_views import stage_titles
from matches.core.models import Match
from matches.core.setup import is_puzzle
from matches.core.state import MatchState
from matches.screen.stage import NextSteps, next_steps_of

publishing.proof_report.register(proof_report)
is_puzzle.register(lambda match: Attempt.objects.filter(match=match, puzzle__isnull=False).exists())
stage_titles.register(lambda player_id: {each.key: each.words.title for each in unlocked(player_id)})


@receiver(published)
def move_stages(**_kwargs: object) -> None:
    follow_live_patch()


@receiver(guest_adopted)
def transfer_attempts(*, guest: User, user: User, **_kwargs: object) -> None:
    Attempt.objects.filter(player=guest).update(player=user)


@receiver(service.match_ended)
def judge_attempt(*, match: Match, play: MatchState | None, **_kwargs: object) -> None:
    attempt = Attempt.objects.filter(match=match)
    if play is None:
        attempt.update(cleared=False)
    elif stage_state := play.stage_state:
        attempt.update(cleared=stage_state.is_cleared, stars=msgspec.to_builtins(stage_state.earned))


@next_steps_of.register
def next_steps(match_id: int) -> NextSteps:
    attempt = Attempt.objects.select_related("challenge", "puzzle").get(match=match_id)
    if attempt.player_id is None:
        return NextSteps()
    if attempt.puzzle:
        return NextSteps(daily=record_of(attempt.player_id, attempt.puzzle.day))
    challenge = attempt.challenge
    if challenge is None or not challenge.is_open:
        return NextSteps()
    if not attempt.cleared:
        return NextSteps(challenge)
    following = next_after(challenge)
    if challenge.chapter == TUTORIAL and not (following and following.chapter == TUTORIAL):
        return NextSteps(challenge, ends_tutorial=True)
    return NextSteps(challenge, None if following and is_locked(following, attempt.player_id) else following)
