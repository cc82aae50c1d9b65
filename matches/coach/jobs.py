"""What a review runs in its worker process."""

from engine.coach import Progress, Step, TurnReview
from matches.core.worker_patches import load_patch


class UnreviewableError(Exception):
    """Today's rules cannot follow the match."""


def review_steps(patch: bytes, steps: list[Step], progress: Progress) -> tuple[list[TurnReview], Progress]:
    from engine.coach.analysis import review_back  # noqa: PLC0415 (too large for the server's own process)

    try:
        return review_back(steps, load_patch(patch), progress)
    except Exception as error:  # Changed rules can trip over an old match in any way.
        raise UnreviewableError from error
