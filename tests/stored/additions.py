"""What a site can store since 0.2.0: how each thing is made, and what a later version must do with it."""

import json
from contextlib import closing

from benchmarks.harness.chat import Chatter
from benchmarks.harness.program import Program
from benchmarks.harness.table import Table
from benchmarks.harness.visitor import Visitor
from benchmarks.interfaces.timing import wait_until
from tests.stored import readings
from tests.stored.readings import page
from tests.stored.steps import (
    FIGHT,
    begin_puzzle,
    clear,
    code_of,
    fight,
    get_ready,
    learn,
    path_of,
    query,
    run,
    surrender,
    win,
)

TITLE, CHAT, COMPLAINT = "금요일 내전", ("잘 부탁드립니다", "good luck <3"), "채팅을 도배합니다."
_BRAWL = {"format": "brawl", "turn_seconds": 60}


def make(first, second, second_name):
    """None of these matches is old enough to be packed."""
    first.post("/friends/follow/", {"nickname": second_name})
    clear(first, *begin_puzzle(first, "/puzzles/next/"))
    assert readings.followed(first) == [second_name]
    return {
        "followed": [second_name],
        "puzzle_rating": readings.puzzle_rating(first),
        "finished_party": (party := finish_party(first, second)),
        "report": report_last_message(first, party["code"]),
        "climb": leave_climb(second),
        "series": leave_series(Visitor(first.server), Visitor(first.server)),
        "running_party": leave_party(Visitor(first.server), Visitor(first.server)),
        "bot_account": leave_bot_account_playing(first.server),
    }


def check(admin, first, second, facts):
    assert readings.followed(first) == facts["followed"]
    assert readings.puzzle_rating(first) == facts["puzzle_rating"]
    assert readings.party(first, facts["finished_party"]["code"]) == facts["finished_party"]["shown"]
    check_report(admin, **facts["report"])
    check_climb(second, **facts["climb"])
    check_series(first.server, **facts["series"])
    check_running_party(first.server, **facts["running_party"])
    check_bot_account(first.server, **facts["bot_account"])


def _sessions(*guests):
    return [guest.cookies["sessionid"] for guest in guests]


def _begin_party(host, friend):
    """Returns its code and the path of its match."""
    path = path_of(host.post("/play/party/"))
    host.post(f"{path}options/", _BRAWL | {"title": TITLE, "system": "knockout", "best_of": 1, "plays": "on"})
    friend.post(f"{path}join/")
    for player, text in zip((host, friend), CHAT, strict=True):
        with Chatter(player, code_of(path)) as chat:
            assert chat.say(text) == "done"
    host.post(f"{path}begin/")
    return code_of(path), get_ready(readings.party_match(host, path), host, friend)


def _wait_for_party_to_end(visitor, code):
    wait_until(lambda: json.loads(page(visitor, f"/api/v1/parties/{code}"))["status"] == "finished")


def finish_party(host, friend):
    code, match = _begin_party(host, friend)
    win(host, friend, match)
    _wait_for_party_to_end(host, code)
    return {"code": code, "shown": readings.party(host, code)}


def leave_party(host, friend):
    code, match = _begin_party(host, friend)
    with Table(host, match) as one, Table(friend, match) as other:
        fight((one, other), turns=1)
    return {
        "sessions": _sessions(host, friend),
        "code": code,
        "match": match,
        "shown": readings.party(host, code),
    }


def check_running_party(server, sessions, code, match, shown):
    host, friend = (readings.resumed(server, each) for each in sessions)
    assert readings.party(host, code) == shown
    win(host, friend, match)
    _wait_for_party_to_end(host, code)
    assert readings.party(host, code)["winner"] == min(member for member, *_ in shown["standings"])


def report_last_message(reporter, party_code):
    folder = reporter.server.data_dir
    ((code,),) = query(
        folder, "SELECT code FROM chat_message WHERE conversation = ? AND text = ?", party_code, CHAT[-1]
    )
    reporter.post(f"/report/message/{code}/", {"reason": "spam", "note": COMPLAINT})
    ((number,),) = query(folder, "SELECT id FROM reports_report")
    return {"number": number, "texts": [*CHAT, COMPLAINT]}


def check_report(admin, number, texts):
    shown = readings.report(admin, number)
    assert [text for text in texts if text in shown] == texts


def leave_climb(player):
    """It stops between two fights, with a choice to make."""
    path = path_of(player.post("/climb/", {"champion": "garen", "tier": 1}))
    while not (match := _step(player, path)).startswith("/m/"):
        pass
    with Table(player, match) as table:
        while not table.result:
            learn(table)
            table.play("ALL_IN", *FIGHT)
    return {"path": path, "shown": readings.climb(player, path)}


def _step(player, path):
    shown = readings.climb(player, path)
    return path_of(player.post(f"{path}step/", {"step": shown["step"], "pick": shown["options"][0]}))


def check_climb(player, path, shown):
    assert readings.climb(player, path) == shown
    _step(player, path)
    assert int(readings.climb(player, path)["step"]) == int(shown["step"]) + 1


def leave_series(host, friend):
    """A best of three brawls. The first had calls, and the second has one that is still to be judged."""
    first = path_of(host.post("/play/invite/"))
    host.post(f"{first}options/", _BRAWL | {"best_of": 3})
    get_ready(first, host, friend)
    with Table(host, first) as one, Table(friend, first) as other:
        _call(one, "guess:farm")
        _call(other, "announce:farm")
        fight((one, other), turns=2)
        surrender(other)
    second = get_ready(readings.next_round(host, first), host, friend)
    with Table(host, second) as one, Table(friend, second):
        _call(one, "guess:farm")
    return {
        "sessions": _sessions(host, friend),
        "first": {
            "path": first,
            "replay": readings.replay(host, first),
            "calls": readings.calls(host, first),
        },
        "second": {"path": second, "score": readings.series_score(host, second)},
    }


def _call(table, call):
    table.send(call=call)
    assert not any("data-refusal" in html for html in table.drain())


def check_series(server, sessions, first, second):
    host, friend = (readings.resumed(server, each) for each in sessions)
    assert readings.replay(host, first["path"]) == first["replay"]
    assert readings.calls(host, first["path"]) == first["calls"] != []
    assert readings.series_score(host, second["path"]) == second["score"]
    win(host, friend, second["path"])
    assert [call.split(maxsplit=1)[1] for call in readings.calls(host, second["path"])] == [
        "guess farm called"
    ]
    assert readings.series_winner(host, second["path"]) == readings.replay(host, second["path"])["result"][0]


def leave_bot_account_playing(server):
    token = run(server, "token", "Stored", "--new-bot").split()[-1]
    with closing((program := Program(server, token)).connection):
        code = program.post("matches", opponent="easy")["code"]
        position = program.post(f"matches/{code}/choice?wait=25", turn=1, choice="CS_SAFE")
    return {"token": token, "code": code, "turn": position["turn"]}


def check_bot_account(server, token, code, turn):
    with closing((program := Program(server, token)).connection):
        position = program.get(f"matches/{code}")
        assert position["turn"] == turn
        assert (
            program.post(f"matches/{code}/choice?wait=25", turn=turn, choice=position["choices"][0])["turn"]
            > turn
        )
