"""The match screen as htmx fragments. It shows a running match only through `view` and `witnessed`."""

from matches.screen.fragments import notice
from matches.screen.screen import Screen
from matches.screen.spectators import live_screen
