import gzip
import json

import pytest
from msgspec import Raw

import engine
from benchmarks.archive import long_match
from matches import service
from matches.core import records
from matches.core import state as states
from matches.core.models import Match
from matches.core.setup import MatchSetup
from matches.core.turns import Surrender
from matches.replay.replay import Replay
from matches.replay.sight import as_seen_by
from tests.matches.steps import play
from tests.replay.steps import get
from tests.story.matches import played

ADDRESSES = ("replay", "review", "replay_reel", "replay_download")


@pytest.mark.parametrize("name", ADDRESSES)
def test_only_a_finished_match_has_a_replay(client, bot_match, rival, name):
    room = service.open_room(player=rival)
    play(bot_match, "WAIT")
    assert [get(client, name, each).status_code for each in (bot_match, room)] == [404, 404]

    service.carry_out(bot_match.pk, Surrender("blue"))
    service.leave(player_id=rival.pk)

    assert [get(client, name, each).status_code for each in (bot_match, room)] == [200, 404]


def test_the_link_previews_names_result_and_length(client, finished):
    page = get(client, "replay", finished).text
    assert 'og:title" content="리신장인 vs ' in page
    assert " vs 리신장인</h1>" in get(client, "replay", finished, **{"as": "red"}).text
    description = page.partition('og:description" content="')[2].partition('"')[0]
    assert "승" in description
    assert description.endswith("6턴")


def test_a_player_watches_from_their_own_side_and_a_visitor_sees_all(client, finished, player):
    assert 'data-as="all"' in get(client, "replay", finished).text
    client.force_login(player)
    assert 'data-as="blue"' in get(client, "review", finished, **{"as": "green"}).text
    assert 'data-as="red" data-side="red"' in get(client, "replay", finished, **{"as": "red"}).text


@pytest.mark.parametrize(("asked", "shown"), [("3", 3), ("99", 6), ("-1", 0), ("x", 0), ("9" * 5000, 0)])
def test_a_link_opens_the_nearest_turn(client, finished, asked, shown):
    assert f'data-turn="{shown}"' in get(client, "replay", finished, turn=asked).text


def test_a_hidden_opponents_choice_shows_only_to_those_who_could_see_it(client, finished):
    def reveal(perspective):
        page = get(client, "replay", finished, turn=2, **{"as": perspective}).text
        return page.partition('id="reveal"')[2].partition("</p>")[0]

    assert ["부쉬 대기" in reveal(each) for each in ("blue", "red", "all")] == [False, True, True]


@pytest.mark.parametrize("side", ["blue", None])
def test_turns_that_are_passed_over_change_no_later_words(player, side):
    setup = MatchSetup.of(Match.objects.get(pk=long_match(player, 30).pk))
    whole = Replay(setup, side, "ko")
    parts = [whole.parts(turn) for turn in range(31)]

    for turn in (0, 1, 3, 17, 30):
        opened = Replay(setup, side, "ko")
        assert (opened.parts(turn), opened.recap()) == (parts[turn], whole.recap())


@pytest.mark.parametrize("seed", [0, 4, 5])
@pytest.mark.parametrize("side", engine.SIDES)
def test_frames_hide_what_the_rules_hid(seed, side):
    turns = played(seed)[:-1]
    foe = engine.OPPONENT[side]
    stored = [records.Record(turn.report, engine.frame(turn.after), Raw(b"0")) for turn in turns]

    seen = [record.frame.side(foe) for record in as_seen_by(side, stored)]

    assert seen == [engine.frame(engine.view(turn.after, side)).side(foe) for turn in turns]


def test_the_reel_repeats_no_fragment_and_may_be_cached(client, finished):
    response = get(client, "replay_reel", finished, **{"as": "blue"})
    reel = response.json()
    assert "max-age" in response["Cache-Control"]
    assert len(reel["changes"]) == 7
    assert ["tips_me" in each for each in reel["changes"]] == [True] + [False] * 6
    assert reel["log"].count("data-row") == 6
    assert 2 in reel["quiet"]


def test_the_end_screen_links_to_the_review_only_if_a_turn_was_played(client, finished, player):
    empty = service.start_bot_match(player=player, bot="easy", game_format="quick", spells=("flash", "heal"))
    service.carry_out(empty.pk, Surrender("blue"))
    assert ["data-review" in get(client, "match", each).text for each in (finished, empty)] == [True, False]


def test_a_match_may_open_in_mid_game(client, bot_match, player):
    state = played(2)[9].after
    opening = states.MatchState.opening(state)
    bot_match.turns.all().delete()
    records.store(bot_match.pk, opening.report.turn, records.encode(records.Record.of(opening.report, state)))
    Match.objects.filter(pk=bot_match.pk).update(play=states.encode(opening), turns_played=state.turn)
    client.force_login(player)
    assert "10턴이 끝난 상황" in get(client, "match", bot_match).text

    play(bot_match, "WAIT")
    service.carry_out(bot_match.pk, Surrender("blue"))

    assert get(client, "match", bot_match).text.count("data-row") == 1
    assert 'min="10" max="11" value="10"' in get(client, "replay", bot_match, turn=3).text
    assert get(client, "replay_reel", bot_match).json()["log"].count("data-row") == 1


def test_the_download_has_the_turns_and_nothing_private(client, finished):
    response = get(client, "replay_download", finished)
    document = json.loads(response.content)

    assert response["Content-Disposition"] == f'attachment; filename="ib-lol-talk-{finished.code}.json"'
    assert (document["version"], document["patch"]) == (1, finished.patch_id)
    assert document["result"] == {"winner": "red", "reason": "surrender"}
    assert document["players"]["blue"] == {
        "name": "리신장인",
        "bot": None,
        "bot_account": False,
        "build": None,
        "champion": "lee_sin",
        "spells": ["flash", "heal"],
    }
    assert [turn["turn"] for turn in document["turns"]] == list(range(7))
    assert document["turns"][1]["choices"] == {"blue": "WAIT", "red": "BUSH_IN"}
    assert str(finished.seed) not in response.text


def test_a_reel_is_made_once_and_sent_packed_to_a_browser_that_accepts_it(client, finished, monkeypatch):
    plain = get(client, "replay_reel", finished)
    monkeypatch.delattr("matches.replay.replay.Replay.reel")

    packed = client.get(plain.request["PATH_INFO"], headers={"Accept-Encoding": "gzip"})

    assert gzip.decompress(packed.content) == plain.content
