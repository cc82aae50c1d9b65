"""What a review runs in its worker process."""

import logging

from engine.coach import Step, TurnReview
from matches.live.worker import load_patch

logger = logging.getLogger(__name__)


def review_steps(patch: bytes, steps: list[Step]) -> list[TurnReview] | None:
    """None if today's rules cannot follow them."""
    from engine.coach.analysis import review_step  # noqa: PLC0415 (too large for the server's own process)

    try:
        return [review_step(step, load_patch(patch)) for step in steps]
    except Exception:  # Changed rules can trip over an old match in any way.
        logger.warning("A match cannot be reviewed", exc_info=True)
        return None
