"""The system's limit on open files, of which every connection takes one."""

import sys
from contextlib import suppress

# For the database, workers and static files, so that those who are connected can play on.
_RESERVED = 64

if sys.platform == "win32":
    from daphne.server import reactor

    def limit() -> int:
        return 512  # What select() can watch. One more would end the event loop.

    def raise_limit() -> None:
        """Windows has a fixed limit."""

    def has_room_for(_descriptor: int) -> bool:
        return len(reactor.getReaders()) < limit() - _RESERVED

else:
    import resource

    # macOS refuses more, though it reports no hard limit.
    _WANTED = 10_240 if sys.platform == "darwin" else 65_536

    def limit() -> int:
        soft, _hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        return sys.maxsize if soft == resource.RLIM_INFINITY else soft

    def raise_limit() -> None:
        _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _WANTED if hard == resource.RLIM_INFINITY else min(hard, _WANTED)
        if wanted > limit():
            with suppress(OSError, ValueError):  # The old limit still holds, and is logged if it is reached.
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))

    def has_room_for(descriptor: int) -> bool:
        """A new file gets the lowest free number, so all below it are in use."""
        return descriptor < limit() - _RESERVED
