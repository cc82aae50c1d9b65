"""What a stored site shows its players. When the markup changes, change these, never the stored files."""

import json
import re
import time
from pathlib import Path

from benchmarks.harness.server import PATIENCE_SECONDS
from benchmarks.harness.visitor import Visitor

RELEASES = Path(__file__).parent / "releases"


def signed_in(server, nickname, password):
    visitor = Visitor(server)
    visitor.post("/account/sign-in/", {"login": nickname, "password": password})
    assert "sessionid" in visitor.cookies, f"{nickname} could not sign in"
    return visitor


def page(visitor, path):
    reply = visitor.get(path)
    assert reply.status == 200, f"{path} answered {reply.status}"
    return reply.text


def wait_for(visitor, path, text):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while text not in page(visitor, path):
        assert time.monotonic() < deadline, f"{path} never showed {text}"
        time.sleep(0.5)


def replay(visitor, path):
    download = json.loads(page(visitor, f"{path}replay.json"))
    return {
        "shown": re.search(r'data-result="(\w+)"', page(visitor, path))[1],
        "result": [download["result"]["winner"], download["result"]["reason"]],
        "rows": json.loads(page(visitor, f"{path}replay/reel/"))["log"].count("data-row"),
        "turns": [_turn(turn) for turn in download["turns"]],
    }


def _turn(turn):
    choices, frame = turn["choices"], turn["frame"]
    return " / ".join(
        f"{choices[side]} {frame[side]['hp']} hp {frame[side]['cs']} cs" for side in ("blue", "red")
    )


def review(visitor, path):
    visitor.post(f"{path}coach/")
    wait_for(visitor, f"{path}coach/", 'data-review-status="ready"')
    summary = page(visitor, f"{path}coach/")
    found = {
        name: re.findall(f'data-{name}="([^"]+)"', summary) for name in ("accuracy", "chances", "key-moment")
    }
    for turn in found["key-moment"]:
        assert "verdict" in page(visitor, f"{path}coach/{turn}/")
    return found


def rating(visitor, profile):
    return int(re.search(r'class="big-number">(\d+)', page(visitor, profile))[1])


def progress(visitor):
    """The stages cleared and stars earned, wherever the course's page counts any."""
    return [int(count) for count in re.findall(r"<b>([1-9]\d*)</b>/\d", page(visitor, "/learn/"))]
