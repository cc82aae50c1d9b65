"""What a simulation runs in its worker process."""

import zlib
from typing import Literal, TypeVar

import msgspec
from msgspec import Struct

from engine.lab import Depth
from matches.core.worker_patches import load_patch

T = TypeVar("T")
_SECONDS_A_STEP = 2


class Request(Struct, frozen=True):
    live: str
    draft: str
    depth: Depth | Literal["modifiers"]
    format: str
    seed: int


class Step(Struct, frozen=True):
    progress: bytes
    report: str
    percent: int
    modifiers: dict[str, dict[str, float]] = {}


def advance(request: Request, progress: bytes | None) -> Step:
    """Play for a few more seconds."""
    try:
        if request.depth == "modifiers":
            return _search(request, progress)
        return _compare(request, request.depth, progress)
    except Exception as error:  # Not every error can be pickled on its way out of the worker.
        raise RuntimeError(f"{type(error).__name__}: {error}") from error


def _compare(request: Request, depth: Depth, progress: bytes | None) -> Step:
    # These are too large for the server's own process.
    from engine.lab.comparison import plan, run  # noqa: PLC0415

    live, draft = load_patch(request.live), load_patch(request.draft)
    so_far = _unpacked(progress, run.Progress)
    comparison = run.Comparison(live, draft, plan.BUDGETS[depth], request.seed, so_far, request.format)
    comparison.play(_SECONDS_A_STEP)
    report = msgspec.json.encode(comparison.report()).decode()
    return Step(_packed(comparison.progress), report, int(100 * comparison.share_done))


def _search(request: Request, progress: bytes | None) -> Step:
    """Find the modifiers, and then measure them on seeds that the search never saw."""
    from engine.lab.comparison import plan, run  # noqa: PLC0415
    from engine.lab.modifiers import Budget, ModifierSearch, Progress, with_modifiers  # noqa: PLC0415

    draft = load_patch(request.draft)
    searched, checked = _unpacked(progress, tuple[Progress, run.Progress | None]) or (None, None)
    search = ModifierSearch(draft, request.format, Budget(), request.seed, searched)
    if search.share_done < 1:
        search.play(_SECONDS_A_STEP)
        return Step(_packed((search.progress, None)), "", int(50 * search.share_done))
    found = search.report().modifiers
    after = with_modifiers(draft, request.format, found)
    check = run.Comparison(draft, after, plan.MODIFIERS_CHECK, request.seed, checked, request.format)
    check.play(_SECONDS_A_STEP)
    return Step(
        _packed((search.progress, check.progress)),
        msgspec.json.encode(check.report()).decode(),
        50 + int(50 * check.share_done),
        {champion: msgspec.structs.asdict(each) for champion, each in found.items()},
    )


def _packed(progress: object) -> bytes:
    return zlib.compress(msgspec.json.encode(progress), 3)


def _unpacked(progress: bytes | None, kind: type[T]) -> T | None:
    return msgspec.json.decode(zlib.decompress(progress), type=kind) if progress else None
