"""What a stored site shows its players. When the markup changes, change these, never the stored files."""

import json
import re
import time
from html import unescape
from pathlib import Path

from benchmarks.harness.chat import Chatter
from benchmarks.harness.server import PATIENCE_SECONDS
from benchmarks.harness.visitor import Visitor

RELEASES = Path(__file__).parent / "releases"


def signed_in(server, nickname, password):
    visitor = Visitor(server)
    visitor.post("/account/sign-in/", {"login": nickname, "password": password})
    assert "sessionid" in visitor.cookies, f"{nickname} could not sign in"
    return visitor


def resumed(server, session):
    visitor = Visitor(server)
    visitor.resume(session)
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


def calls(visitor, path):
    turns = json.loads(page(visitor, f"{path}replay.json"))["turns"]
    return [
        " ".join(call[name] for name in ("by", "kind", "claim", "verdict"))
        for turn in turns
        for call in turn.get("calls", ())
    ]


def series_score(visitor, path):
    return re.search(r'data-standing="(\d:\d)"', page(visitor, path))[1]


def party(visitor, code):
    found = json.loads(page(visitor, f"/api/v1/parties/{code}"))
    page(visitor, f"/p/{code}/")
    with Chatter(visitor, code) as chat:
        said = [line["text"] for _, line in sorted(chat.lines.items()) if line["text"]]
    return {
        **{name: found[name] for name in ("title", "system", "status", "winner")},
        "standings": [[each["member"], each["wins"], each["losses"]] for each in found["standings"]],
        "pairings": [[each["blue"], each["red"], each["status"]] for each in found["pairings"]],
        "chat": said,
    }


def party_match(visitor, path):
    wait_for(visitor, path, "data-lead>")
    return re.search(r'href="([^"]+)" data-lead>', page(visitor, path))[1]


def climb(visitor, path):
    html = page(visitor, path)
    names = ("phase", "step", "bag", "lives", "gold")
    return {name: re.search(f'data-{name}="([^"]*)"', html)[1] for name in names} | {
        "options": re.findall(r'name="(?:pick|do)" value="(?!give_up)([^"]+)"(?![^>]* disabled)', html)
    }


def puzzle_rating(visitor):
    return int(re.search(r"data-puzzle-rating>(\d+)", page(visitor, "/puzzles/"))[1])


def followed(visitor):
    return re.findall(r'class="friend" href="/players/([^/]+)/"', page(visitor, "/friends/"))


def next_round(visitor, path):
    return re.search(r'href="([^"]+)" data-next-round', page(visitor, path))[1]


def series_winner(visitor, path):
    return re.search(r'class="series" data-series="(\w+)"', page(visitor, path))[1]


def report(admin, number):
    return unescape(page(admin, f"/admin/reports/report/{number}/change/").partition("data-evidence")[2])
