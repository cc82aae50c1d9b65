"""What a simulation runs in its worker process."""

import zlib

import msgspec
from msgspec import Struct

from engine.lab.comparison.report import Depth
from matches.live.worker import load_patch

_SECONDS_A_STEP = 2


class Errand(Struct, frozen=True):
    live: str
    draft: str
    depth: Depth
    seed: int


class Step(Struct, frozen=True):
    progress: bytes
    report: str
    percent: int


def advance(errand: Errand, progress: bytes | None) -> Step:
    """A little more of the comparison."""
    # These are too large for the server's own process.
    from engine.lab.comparison.plan import BUDGETS  # noqa: PLC0415
    from engine.lab.comparison.run import Comparison, Progress  # noqa: PLC0415

    try:
        so_far = msgspec.json.decode(zlib.decompress(progress), type=Progress) if progress else None
        live, draft = load_patch(errand.live), load_patch(errand.draft)
        comparison = Comparison(live, draft, BUDGETS[errand.depth], errand.seed, so_far)
        comparison.play(_SECONDS_A_STEP)
        return Step(
            zlib.compress(msgspec.json.encode(comparison.progress), 3),
            msgspec.json.encode(comparison.report()).decode(),
            int(100 * comparison.share_done),
        )
    except Exception as error:  # Not every error can be pickled on its way out of the worker.
        raise RuntimeError(f"{type(error).__name__}: {error}") from error
