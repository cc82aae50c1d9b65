import json

import pytest
from websockets.exceptions import ConnectionClosed

from tests.api.playing.steps import hear, hear_until, look, play, say_choice, start
from tests.matches.steps import hurry


def test_it_resumes_a_match_and_answers_each_choice_once(bot):
    position = start(bot)
    with bot.socket() as socket:
        assert hear(socket) == {"type": "hello", "nickname": bot.nickname}
        assert hear(socket) == {"type": "start", "match": position}
        for _ in range(2):
            say_choice(socket, position, "WAIT")
            assert hear(socket) == {"type": "stored", "turn": 1, "match": look(bot, position)}
        say_choice(socket, position, "RECALL")
        error = hear(socket)
        assert (error["code"], error["turn"], error["error"]["code"]) == (
            position["code"],
            1,
            "already_chosen",
        )
        position = play(bot, look(bot, position))
        assert hear(socket) == {"type": "turn", "match": position}
        while not position["result"]:
            say_choice(socket, position, position["choices"][0])
            message = hear(socket)
            assert message["type"] == "stored"
            position = message["match"]
        assert hear(socket) == {"type": "result", "match": position}
        following = start(bot)
        assert hear(socket) == {"type": "start", "match": following}


def test_a_new_socket_starts_from_a_stored_choice_that_its_process_has_not_heard_of(server, bot):
    position = start(bot)  # The process goes on following the match.
    hurry(server, f"/m/{position['code']}/", f"edit.play.{position['side']}.choice = 'PRESS'")
    with bot.socket() as socket:
        assert hear_until(socket, "start")["match"]["chosen"] == "PRESS"


def test_it_tells_of_a_challenge_its_room_its_turns_and_its_result(bot, other):
    with bot.socket() as socket:
        hear_until(socket, "hello")
        sent = other.post("challenges", opponent=bot.nickname, format="quick")
        assert hear(socket) == {"type": "challenge", "challenge": sent}
        room = bot.post(f"challenges/{sent['id']}/accept")
        assert [hear(socket), hear(socket)] == [
            {"type": "challenge_closed", "id": sent["id"]},
            {"type": "room", "match": room},
        ]
        theirs = look(other, room)
        say_choice(socket, hear_until(socket, "start")["match"], "WAIT")
        assert hear_until(socket, "stored")["match"]["chosen"] == "WAIT"
        play(other, theirs)
        while hear_until(socket, "turn")["match"]["turn"] == 1:
            pass
        other.post(f"matches/{room['code']}/surrender")
        assert hear(socket)["match"]["result"] == {"winner": "red", "reason": "surrender"}


def test_a_bad_message_is_named_and_the_socket_goes_on(bot, other):
    theirs = start(other)
    foreign = {"type": "choice", "code": theirs["code"], "turn": 1, "choice": "WAIT"}
    with bot.socket() as socket:
        hear_until(socket, "hello")
        for message, code in (
            ("{", "invalid"),
            ("[" * 1000, "invalid"),
            (b"\xff", "invalid"),
            (" " * 3000, "too_large"),
            (json.dumps(foreign | {"code": "\0"}), "invalid"),
            (json.dumps(foreign), "no_such_match"),
        ):
            socket.send(message)
            assert hear(socket)["error"]["code"] == code
    assert look(other, theirs) == theirs


def test_it_closes_without_a_token(server, connected):
    with connected(server, "").socket() as socket:
        assert hear(socket)["error"]["code"] == "no_token"
        with pytest.raises(ConnectionClosed, match="4401"):
            hear(socket)
