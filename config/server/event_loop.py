"""The event loop that Daphne runs on."""

import sys

from twisted.internet import asyncioreactor


def install() -> None:
    """Call before anything imports Daphne, which would choose the standard loop. Windows has no uvloop."""
    if sys.platform != "win32" and "twisted.internet.reactor" not in sys.modules:
        import uvloop  # noqa: PLC0415

        asyncioreactor.install(uvloop.new_event_loop())  # type: ignore[no-untyped-call]
