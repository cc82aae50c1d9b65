from pathlib import Path

from django.urls import reverse

from matches import service
from matches.core.turns import Surrender
from tests.matches.steps import play

FROZEN = Path(__file__).parent / "frozen"


def hide_and_seek(match):
    """Red spends the first turns in a bush, then both fight, and blue gives up."""
    for side, red in [("WAIT", "BUSH_IN")] * 3 + [("PRESS", "BUSH_OUT")] + [("ALL_IN", "ALL_IN")] * 2:
        play(match, (side, "PRESS"), (red, "PRESS"))
    service.carry_out(match.pk, Surrender("blue"))
    match.refresh_from_db()
    return match


def get(client, name, match, **query):
    return client.get(reverse(name, args=[match.code]), query)
