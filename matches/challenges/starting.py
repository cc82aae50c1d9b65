"""Beginning a stage: a step of the tutorial, a challenge or a daily puzzle. It goes on as a bot match."""

import msgspec
from msgspec.structs import replace

from accounts.models import User
from engine import BLUE
from engine.bots import DIFFICULTIES
from engine.challenges import Opponent, Stage, Words
from engine.model import playable_format
from matches.challenges.models import Attempt, Challenge, Puzzle
from matches.core import state as states
from matches.core.models import STAGE_OPPONENT, Match
from matches.core.patches import pinned
from matches.core.stage_state import StageState
from matches.service.aborting import give_up
from matches.service.beginning import start_from
from matches.service.seats import seating


@seating()
def start_stage(
    *,
    player: User,
    stage: Stage,
    patch_id: str,
    challenge: Challenge | None = None,
    puzzle: Puzzle | None = None,
) -> Match:
    """Start an attempt. An unfinished one at the same stage is reused if unmoved, or else given up."""
    patch = pinned(patch_id)
    state = stage.position(patch)
    texts = msgspec.convert(challenge.texts, dict[str, Words]) if challenge else {}
    stage_state = StageState.opening(stage, state, texts, puzzle.pk if puzzle else None)
    if puzzle:
        stage_state = replace(stage_state, replies=puzzle.definition["replies"])
    unfinished = Attempt.objects.filter(player=player, challenge=challenge, puzzle=puzzle, cleared=None)
    for earlier in Match.objects.filter(attempt__in=unfinished):
        play = states.decode(earlier.play or b"")
        if (
            earlier.patch_id == patch_id
            and play.stage_state == stage_state
            and play.state.under(patch) == state
        ):
            return earlier
        give_up(earlier.pk, BLUE)
    game_format = playable_format(patch.balance, stage.scenario.format or patch.balance.default_format)
    match = Match(format=game_format, patch_id=patch_id, private=True)
    bot = STAGE_OPPONENT if puzzle else seated_as(stage.opponent)
    start_from(match, state, player=player, side=BLUE, bot=bot, stage_state=stage_state)
    Attempt.objects.create(match=match, player=player, challenge=challenge, puzzle=puzzle)
    return match


def seated_as(opponent: Opponent) -> str:
    """Return the seat's `bot`. A scripted bot goes by a neutral name, unless it is a rival."""
    kind, _, style = opponent.bot.partition(":")
    return opponent.bot if kind in DIFFICULTIES and (style or not opponent.script) else STAGE_OPPONENT
