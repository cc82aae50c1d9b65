import msgspec
from django.db.models import Exists, OuterRef
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import guest_adopted
from matches import service
from matches.balance.publishing import views as publishing
from matches.balance.publishing.service import published
from matches.challenges import retention
from matches.challenges.models import TUTORIAL, Attempt, Outcome, PuzzleRating
from matches.challenges.patches import follow_live_patch
from matches.challenges.progress import is_locked, next_after, unlocked
from matches.challenges.proof_report import proof_report
from matches.challenges.puzzle_tries import PuzzleTry
from matches.challenges.rated import ratings
from matches.coach.habit_views import stage_titles
from matches.core.models import Match
from matches.core.setup import is_puzzle
from matches.core.state import ABORTED, MatchState
from matches.screen.stage import NextSteps, next_steps_of
from matches.service import janitor

publishing.proof_report.register(proof_report)
is_puzzle.register(lambda match: Attempt.objects.filter(match=match, puzzle__isnull=False).exists())
stage_titles.register(lambda player_id: {each.key: each.words.title for each in unlocked(player_id)})
janitor.sweepers.append(retention.sweep)
# A guest's rating outlasts the tries that it came from.
_rated = PuzzleRating.objects.filter(player=OuterRef("pk"))
janitor.reasons_to_keep_guest.append(Exists(_rated))
janitor.signs_of_activity.append(lambda since: Exists(_rated.filter(played_at__gt=since)))


@receiver(published)
def move_stages(**_kwargs: object) -> None:
    follow_live_patch()


@receiver(guest_adopted)
def transfer_attempts(*, guest: User, user: User, **_kwargs: object) -> None:
    Attempt.objects.filter(player=guest).update(player=user)
    ratings.carry_over(guest.pk, user.pk)


@receiver(service.match_ended)
def judge_attempt(*, match: Match, play: MatchState | None, **_kwargs: object) -> None:
    if play is None:
        Attempt.objects.filter(match=match).update(cleared=False)
    elif stage_state := play.stage_state:
        stars = msgspec.to_builtins(stage_state.earned)
        Attempt.objects.filter(match=match).update(cleared=stage_state.is_cleared, stars=stars)


@receiver(service.match_ended)
def rate_puzzle(*, match: Match, play: MatchState | None, **_kwargs: object) -> None:
    if play and not (play.stage_state and play.stage_state.puzzle):
        return
    attempt = Attempt.objects.filter(match=match, puzzle__entry__isnull=False).first()
    if attempt and attempt.player_id and attempt.puzzle_id:
        is_solved = play and play.stage_state and play.stage_state.is_cleared
        outcome = Outcome.SOLVED if is_solved else Outcome.FAILED
        is_aborted = not play or play.ending == ABORTED
        ratings.settle(attempt.player_id, attempt.puzzle_id, Outcome.VOID if is_aborted else outcome)


@next_steps_of.register
def next_steps(match_id: int) -> NextSteps:
    attempt = Attempt.objects.select_related("challenge", "puzzle", "match").get(match=match_id)
    if attempt.player_id is None:
        return NextSteps()
    if attempt.puzzle:
        return NextSteps(puzzle=PuzzleTry.of(attempt))
    challenge = attempt.challenge
    if challenge is None or not challenge.is_open:
        return NextSteps()
    if not attempt.cleared:
        return NextSteps(challenge)
    following = next_after(challenge)
    if challenge.chapter == TUTORIAL and not (following and following.chapter == TUTORIAL):
        return NextSteps(challenge, ends_tutorial=True)
    return NextSteps(challenge, None if following and is_locked(following, attempt.player_id) else following)
