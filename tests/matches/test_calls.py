import json
import re
from contextlib import ExitStack

import pytest
from asgiref.sync import async_to_sync
from django.urls import reverse

import engine
from benchmarks.harness.table import Table, start_bot_match
from benchmarks.harness.visitor import Visitor
from engine.bots import Decision, Memory
from engine.bots.patterns import Guess
from matches import service
from matches.core import state as states
from matches.core.calls import BotSay, Say
from matches.core.refusals import RefusedError
from matches.core.setup import MatchSetup
from matches.core.turns import Choose, Surrender
from matches.play import bots
from matches.replay.replay import Replay
from tests.matches.steps import eventually, play
from tests.matches.test_people_sockets import Duel

ENGLISH = {"accept-language": "en"}
BUBBLES = re.compile(r'<p id="(?:speech|call-me|call-foe)".*?</p>')


@pytest.fixture
def duel(server):
    with ExitStack() as stack:
        yield Duel(server, stack)


def heard(table):
    return "".join(table.received)


def start(player, bot):
    return service.start_bot_match(player=player, bot=bot, game_format="quick", spells=("flash", "heal"))


def say(match, call, side="blue", command=Say):
    return service.carry_out(match.pk, command(side, service.current_play(match.pk).open_turn, call))


def test_a_call_reaches_everybody_at_once_and_a_committed_choice_can_still_change(duel):
    duel.send(duel.red, choice="WAIT")
    assert "data-call=" not in heard(duel.blue)
    duel.send(duel.blue, do="calls")
    assert 'data-call="announce:farm"' in heard(duel.blue)

    duel.send(duel.blue, call="guess:in")

    assert all('data-said="guess:in"' in heard(each) for each in duel.tables)
    with Table(duel.visitors[1], duel.path) as reloaded:
        assert 'data-said="guess:in"' in heard(reloaded)
    duel.send(duel.red, choice="MV_DODGE")
    duel.send(duel.blue, choice="WAIT")
    assert all('data-call-verdict="missed"' in heard(each) for each in duel.tables)
    assert 'data-call-verdict="missed"' in duel.visitors[2].get(f"{duel.path}log/1/").text


def test_only_a_player_who_has_yet_to_choose_may_call_and_only_once(duel):
    def refusal(table, **fields):
        table.send(**fields)
        return re.search(
            r'"notice"( hidden)? data-refusal="(\w+)"', table.until_text("data-refusal")
        ).groups()

    duel.send(duel.blue, call="announce:farm")
    duel.send(duel.red, choice="WAIT")

    assert refusal(duel.blue, call="announce:farm") == (" hidden", "repeated")
    assert refusal(duel.blue, call="guess:in") == (None, "one_call")
    assert refusal(duel.red, call="guess:in") == (None, "illegal")
    assert refusal(duel.spectator, call="guess:in") == (None, "not_yours")
    assert refusal(duel.spectator, do="calls") == (None, "not_yours")
    duel.send(duel.blue, choice="WAIT")
    assert refusal(duel.red, call="guess:in", turn=1) == (None, "stale")
    for unoffered in ("announce:R", "<b>hello</b>"):
        assert refusal(duel.red, call=unoffered) == (None, "illegal")


def test_a_blocked_players_call_looks_made_and_leaves_no_trace_for_the_other(duel):
    duel.visitors[1].post(f"{duel.path}block/blue/", {"blocked": "on"})
    before = [each for each in duel.red.received if "pong" not in each]

    duel.send(duel.blue, call="guess:in")
    assert [each for each in duel.red.received if "pong" not in each] == before
    duel.play("WAIT", "WAIT")
    duel.send(duel.blue, do="surrender")

    pages = [each.get(duel.path).text for each in duel.visitors]
    for shown in (map(heard, duel.tables), pages):
        traces = [("data-said" in each, "data-call-count" in each) for each in shown]
        assert traces == [(True, True), (False, False), (True, True)]


def test_a_turn_without_a_call_sends_nothing_about_calls(duel):
    for table in duel.tables:
        table.received.clear()

    duel.play("WAIT", "MV_DODGE")

    assert duel.blue.turn == 2
    assert not any("call" in heard(each) for each in duel.tables)


def test_a_bot_calls_and_its_call_survives_a_restart(start_server):
    visitor = Visitor(server := start_server())
    path = start_bot_match(visitor, "normal", rival="diver")
    # With this seed, the diver announces his dive on turn 3.
    code = f"Match.objects.filter(code={path.split('/')[2]!r}).update(seed=9)"
    assert server.manage("shell", "-c", code).returncode == 0
    with Table(visitor, path) as table:
        for _ in range(2):
            table.play("MV_DODGE")
        said = re.search(r'<p id="call-foe" class.*?</p>', table.until_text("data-said"))[0]

    server.kill()
    server.start()

    with Table(visitor, path) as table:
        assert said in heard(table)
        table.play("MV_DODGE")
        assert 'data-call-verdict="kept"' in heard(table)


def test_an_announcement_starts_one_more_search_and_a_guess_none(start_server):
    visitor = Visitor(start_server(env={"IBLOL_METRICS_TOKEN": "token"}))

    def metric(name):
        text = visitor.get("/metrics", {"Authorization": "Bearer token"}).text
        return float(re.search(rf"^iblol_bot_{name} (.+)", text, re.MULTILINE)[1])

    for call, searches_so_far in (("guess:in", 1), ("announce:farm", 3)):
        with Table(visitor, start_bot_match(visitor, "hard")) as table:
            for _ in range(3):
                table.send(call=call)
            table.drain()
            eventually(lambda: metric("queue") == 0)

            assert heard(table).count("data-said") == 1
            assert metric("seconds_count") == searches_so_far


def test_a_bot_heeds_an_honest_player_ignores_a_liar_and_decides_alike_from_the_stored_match(player):
    def decisions(current):
        stored = states.decode(states.encode(current))
        think = async_to_sync(bots.think)
        return [think("easy", engine.shipped_patch(), stored, "red", seed).choice for seed in range(20)]

    for choice, is_heeded in (("WAIT", True), ("MV_DODGE", False)):
        match = start(player, "easy")
        for _ in range(3):
            say(match, "announce:farm")
            play(match, choice)
        silent = service.current_play(match.pk)
        spoken = silent.copy()
        spoken.blue.call = engine.Call("blue", "announce", "in")

        assert decisions(spoken) == decisions(spoken)
        assert (decisions(spoken) != decisions(silent)) == is_heeded
        assert (decisions(spoken).count("RETREAT") > 10) == is_heeded


def test_a_bot_does_not_call_after_the_player_has(bot_match):
    say(bot_match, "announce:farm")

    with pytest.raises(RefusedError, match="stale"):
        say(bot_match, "announce:farm", "red", BotSay)


def test_a_replay_and_the_download_have_what_was_said_live(client, player):
    client.force_login(player)
    match, live = start(player, "hard:diver"), []
    guess = Guess("last hit,close", {"RETREAT": 0.9, "WAIT": 0.1}, "RETREAT")
    decision = Decision("RETREAT", memory=Memory(accuracy=0.8, guess=guess))
    for turn in range(1, 13):
        if turn % 3 == 0:
            say(match, "announce:back", "red", BotSay)
            say(match, "announce:farm")
        service.carry_out(match.pk, Choose("blue", turn, "WAIT" if turn == 6 else "RETREAT", decision))
        live.append(BUBBLES.findall(client.get(match.get_absolute_url()).text))
    play(match, "WAIT")
    service.carry_out(match.pk, Surrender("blue"))
    match.refresh_from_db()

    replay = Replay(MatchSetup.of(match), "blue", "ko")
    shown = [
        [replay.parts(turn)[name] for name in ("speech", "call_me", "call_foe")] for turn in range(1, 13)
    ]
    turns = json.loads(client.get(reverse("replay_download", args=[match.code])).content)["turns"]

    assert shown == live
    assert len({speech for speech, *_ in live}) > 4
    assert turns[3]["calls"] == [
        {"by": "blue", "kind": "announce", "claim": "farm", "verdict": "bluffed"},
        {"by": "red", "kind": "announce", "claim": "back", "verdict": "kept"},
    ]
    habit = "a habit: “Retreat” when a last hit is due. Right 11 times in 12 (turns …9, 10, 11, 12)."
    for path in (match.get_absolute_url(), reverse("replay", args=[match.code])):
        assert habit in client.get(path, headers=ENGLISH).text


@pytest.mark.parametrize(("bot", "admits"), [("hard", True), ("normal", False)])
def test_only_the_hard_bot_says_that_it_found_no_habit(client, player, bot, admits):
    play(match := start(player, bot), "WAIT")
    service.carry_out(match.pk, Surrender("blue"))

    assert ("found no habit" in client.get(match.get_absolute_url(), headers=ENGLISH).text) == admits
