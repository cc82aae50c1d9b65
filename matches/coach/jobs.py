"""What a review runs in its worker process."""

from engine.coach import Step, TurnReview
from matches.core.worker_patches import load_patch


class UnreviewableError(Exception):
    """Today's rules cannot follow the match."""


def review_steps(patch: bytes, steps: list[Step]) -> list[TurnReview]:
    from engine.coach.analysis import review_step  # noqa: PLC0415 (too large for the server's own process)

    try:
        return [review_step(step, load_patch(patch)) for step in steps]
    except Exception as error:  # Changed rules can trip over an old match in any way.
        raise UnreviewableError from error
