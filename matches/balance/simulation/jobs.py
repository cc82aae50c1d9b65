"""What a simulation runs in its worker process."""

import zlib

import msgspec
from msgspec import Struct

from engine.lab import Depth
from matches.core.worker_patches import load_patch

_SECONDS_A_STEP = 2


class Request(Struct, frozen=True):
    live: str
    draft: str
    depth: Depth
    seed: int


class Step(Struct, frozen=True):
    progress: bytes
    report: str
    percent: int


def advance(request: Request, progress: bytes | None) -> Step:
    """Run the comparison for a few more seconds."""
    # These are too large for the server's own process.
    from engine.lab.comparison.plan import BUDGETS  # noqa: PLC0415
    from engine.lab.comparison.run import Comparison, Progress  # noqa: PLC0415

    try:
        so_far = msgspec.json.decode(zlib.decompress(progress), type=Progress) if progress else None
        live, draft = load_patch(request.live), load_patch(request.draft)
        comparison = Comparison(live, draft, BUDGETS[request.depth], request.seed, so_far)
        comparison.play(_SECONDS_A_STEP)
        return Step(
            zlib.compress(msgspec.json.encode(comparison.progress), 3),
            msgspec.json.encode(comparison.report()).decode(),
            int(100 * comparison.share_done),
        )
    except Exception as error:  # Not every error can be pickled on its way out of the worker.
        raise RuntimeError(f"{type(error).__name__}: {error}") from error
