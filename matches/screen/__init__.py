"""The match screen as htmx fragments. It shows a running match only through `view` and `witnessed`."""

from matches.screen.fragments import notice
from matches.screen.gallery import live_screen
from matches.screen.screen import Screen

__all__ = ["Screen", "live_screen", "notice"]
