import re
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


def everything(client, match):
    reels = [get(client, "replay_reel", match, **{"as": each}) for each in ("blue", "red", "all")]
    pages = [get(client, name, match, turn=2) for name in ("match", "replay", "replay_download")]
    assert {each.status_code for each in reels + pages} == {200}
    texts = [html for reel in reels for turn in reel.json()["changes"] for html in turn.values()]
    texts += [reel.json()["log"] for reel in reels] + [page.text for page in pages]
    return re.sub(r'name="csrfmiddlewaretoken" value="\w+"', "", "\n".join(texts))
