from importlib import import_module

import pytest

from accounts import tokens
from accounts.bots import make_bot
from accounts.models import User
from matches import service
from matches.api.errors import ApiError
from matches.api.models import Result
from matches.api.reading.filters import FILTERS, PAGING
from matches.api.summaries import summary_of
from matches.challenges.starting import start_stage
from matches.core.models import Match
from matches.core.turns import Surrender
from matches.history.forms import FilterForm
from matches.ladder.models import Rating
from matches.party import commands
from matches.runtime import sql
from tests.challenges.designing import poke, stored
from tests.climb import climbing
from tests.history.steps import codes
from tests.ladder.steps import SPELLS, beat, begin, lose_to_bot, member
from tests.matches.conftest import clock  # noqa: F401
from tests.matches.steps import choose
from tests.party.steps import Evening


@pytest.fixture
def lee(db):
    return member("리신 장인")


@pytest.fixture
def rival(db):
    return member("Insec")


def listed(answer):
    return [each["code"] for each in answer.json["matches"]]


def exported(api, **query):
    return [each["match"]["code"] for each in api.get("export/matches", **query).lines]


def test_a_summary_says_who_played_and_how_it_ended(api, lee, rival):
    match = beat(lee, rival)
    (summary,) = api.get("matches").json["matches"]
    blue, red = summary["blue"], summary["red"]

    assert (summary["code"], summary["turns"], summary["rated"]) == (match.code, 1, True)
    assert summary["result"] == {"winner": "blue", "reason": "surrender"}
    assert blue["player"] == {"name": "리신 장인", "kind": "member", "nickname": "리신 장인"}
    assert blue["rating_after"] > blue["rating_before"] == red["rating_before"] > red["rating_after"]


def test_every_kind_of_player_is_told_apart(api, lee):
    for player in (User.objects.create_guest(), make_bot("Clanker"), lee):
        lose_to_bot(player)
    lee.delete()
    matches = api.get("matches", sort="oldest").json["matches"]

    assert [(each["blue"]["player"]["kind"], each["blue"]["player"]["nickname"]) for each in matches] == [
        ("guest", None),
        ("bot_account", "Clanker"),
        ("deleted", None),
    ]
    assert {(each["red"]["player"]["kind"], each["red"]["bot"]) for each in matches} == {
        ("built_in_bot", "easy")
    }


def test_lists_and_exports_filter_as_the_page_does(api, client, lee, rival):
    beat(lee, rival), beat(rival, lee), lose_to_bot(lee), lose_to_bot(rival)

    for query, count in [
        ({}, 4),
        ({"player": "insec"}, 3),
        ({"player": "Insec", "result": "win"}, 1),
        ({"against": "bot"}, 2),
        ({"format": "standard"}, 0),
        ({"until": "2001-01-01"}, 0),
    ]:
        on_page = codes(client.get("/matches/", query))
        assert (listed(api.get("matches", **query)), len(on_page)) == (on_page, count), query
        assert exported(api, **query) == on_page[::-1], query


def test_every_filter_of_the_page_is_a_documented_parameter(db):
    assert set(FilterForm({}, own=False).fields) == {*FILTERS, *PAGING}


def test_cursors_lead_through_a_list_and_back(api, lee):
    newest_first = [lose_to_bot(lee).code for _ in range(3)][::-1]
    first = api.get("matches", limit=2)
    second = api.get("matches", limit=2, after=first.json["next"])

    assert listed(first) + listed(second) == newest_first
    assert (first.json["previous"], second.json["next"]) == (None, None)
    assert api.get("matches", limit=2, before=second.json["previous"]).json == first.json


@pytest.mark.parametrize(
    ("path", "query", "words"),
    [
        ("matches", {"format": "ranked"}, "quick"),
        ("matches", {"player": "nobody"}, "No player or bot has that name"),
        ("matches", {"playr": "x"}, "no such parameter"),
        ("matches", {"after": "9" * 40}, "not valid"),
        ("matches", {"limit": "101"}, "100"),
        ("export/matches", {"sort": "newest"}, "no such parameter"),
        ("export/matches", {"after": "7"}, "The newest cursor is 0"),
        ("ladders/quick", {"page": "9" * 40}, "less than"),
    ],
)
def test_a_wrong_parameter_is_named(api, path, query, words):
    refused = api.get(path, **query)

    assert refused.refusal == (422, "invalid")
    assert words in refused.json["error"]["fields"][next(iter(query))]


def test_an_export_that_is_resumed_gets_an_older_match_that_ended_later(api, lee, rival):
    slow, quick = begin(lee, rival), lose_to_bot(member("Third"))
    (line,) = api.get("export/matches").lines
    choose(slow, blue="WAIT", red="WAIT")
    service.carry_out(slow.pk, Surrender("red"))
    Match.objects.filter(pk=slow.pk).update(finished_at=quick.created_at)  # As if its commit had been slow.

    assert line["match"]["code"] == quick.code
    assert exported(api, after=line["cursor"]) == [slow.code]


def test_an_export_goes_on_across_its_batches(api, lee, monkeypatch):
    monkeypatch.setattr("matches.api.reading.results._KEYS_AT_ONCE", 3)
    monkeypatch.setattr("matches.api.reading.results._MATCHES_AT_ONCE", 2)
    played = [lose_to_bot(lee).code for _ in range(7)]

    assert exported(api) == played


def test_a_download_is_the_replays_own_also_in_an_export(api, client, lee, rival):
    match = beat(lee, rival)
    from_the_page = client.get(f"/m/{match.code}/replay.json").json()

    assert api.get(f"matches/{match.code}/download").json == from_the_page
    assert [each["download"] for each in api.get("export/matches", downloads="true").lines] == [from_the_page]


def test_an_export_goes_on_past_a_damaged_match(api, lee, rival, caplog):
    damaged, whole = beat(lee, rival), beat(lee, rival)
    damaged.turns.update(record=b"x")

    first, second = api.get("export/matches", downloads="true").lines

    assert (first["match"]["code"], first["download"]) == (damaged.code, None)
    assert second["download"] == api.get(f"matches/{whole.code}/download").json
    assert f"match {damaged.pk} are damaged" in caplog.text


def test_what_is_not_public_is_in_no_answer(api, client, lee, rival):
    private = beat(shy := member("Shy", private_matches=True), lee)
    running = begin(lee, rival)
    room = service.open_room(player=member("Host"), listed=True)
    challenge = stored("poke", poke())
    stage = start_stage(player=lee, stage=poke(), patch_id=running.patch_id, challenge=challenge)
    service.carry_out(stage.pk, Surrender("blue"))
    climbing.publish(climbing.short_plan())
    fight = climbing.Climber(client).lose()
    hidden = [private, running, room, stage, fight]

    assert (
        listed(api.get("matches")) == listed(api.get("matches", player=lee.username)) == exported(api) == []
    )
    assert {api.get(f"matches/{each.code}/download").refusal for each in hidden} == {(404, "no_such_match")}
    assert api.get(f"players/{shy.username}").json["career"] is None
    for each in (private, room, stage, fight):
        with pytest.raises(ApiError, match="no such match"):
            summary_of(each.code)
    assert (summary_of(running.code).result, summary_of(running.code).blue.cs) == (None, None)


def test_a_read_token_opens_its_own_private_matches_and_no_others(api, lee, rival):
    match = beat(shy := member("Shy", private_matches=True), lee)
    running = service.start_bot_match(player=shy, bot="easy", game_format="quick", spells=SPELLS)
    own, others = tokens.make(shy), tokens.make(rival)
    download = f"matches/{match.code}/download"

    assert listed(api.get("me/history", token=own)) == [running.code, match.code]
    assert api.get(download, token=own).json["code"] == match.code
    assert api.get(f"matches/{running.code}/download", token=own).status == 404
    assert (listed(api.get("me/history", token=others)), api.get(download, token=others).status) == ([], 404)
    assert api.get("me/history").refusal == (401, "no_token")
    assert api.get("me/history", token=tokens.make(make_bot("Clanker"), ["play"])).refusal == (
        403,
        "missing_scope",
    )


def test_a_profile_has_ratings_and_a_record(api, lee, rival):
    beat(lee, rival), lose_to_bot(lee)
    profile = api.get("players/리신 장인").json

    assert profile["ratings"] == {
        "quick": {"rating": round(lee.ratings.get().mean), "rank": None, "provisional": True, "matches": 1}
    }
    assert profile["career"]["against_people"] == {"wins": 1, "losses": 0, "draws": 0}
    assert profile["career"]["against_bots"] == {"wins": 0, "losses": 1, "draws": 0}
    assert api.get("players/nobody").refusal == (404, "no_such_player")


def test_people_and_bots_have_ladders_apart(api, lee, rival):
    for player, mean in ((lee, 1600), (rival, 1700), (make_bot("Clanker"), 1800)):
        Rating.objects.create(player=player, format="quick", mean=mean, matches=9)

    def ranks(**query):
        return [
            (each["rank"], each["player"]["nickname"])
            for each in api.get("ladders/quick", **query).json["players"]
        ]

    assert "quick" in api.get("ladders").json["formats"]
    assert ranks() == [(1, "Insec"), (2, "리신 장인")]
    assert (ranks(bots="true"), ranks(page=2)) == ([(1, "Clanker")], [])
    assert set(api.get("ladders/quick", bots="true").json["yardsticks"]) == {"easy", "normal", "hard"}
    assert api.get("ladders/ranked").refusal == (404, "no_such_format")


def test_a_party_has_its_results_but_no_private_code_and_no_match_gives_its_own(api, clock):  # noqa: F811
    evening = Evening(clock, 4)
    state = evening.play_out()
    hidden, *shown = (each.codes[0] for each in state.pairings)
    Match.objects.filter(code=hidden).update(private=True)
    party = api.get(f"parties/{evening.party.code}").json

    assert (party["status"], party["winner"]) == ("finished", state.winner.pk)
    assert party["standings"][0]["member"] == state.winner.pk
    assert [each["matches"] for each in party["pairings"]] == [[], *([each] for each in shown)]
    assert evening.party.code.encode() not in api.get("matches").body + api.get("export/matches").body
    assert api.get("parties/nothing").refusal == (404, "no_such_party")


def test_a_party_does_not_name_somebody_removed_before_its_start(api, clock, rival):  # noqa: F811
    evening = Evening(clock, 2, begun=False)
    evening.join(rival)
    path = f"parties/{evening.party.code}"
    assert b"Insec" in api.get(path).body

    evening.order(commands.remove, member_id=evening.member(rival).pk)

    assert (len(api.get(path).json["members"]), b"Insec" in api.get(path).body) == (2, False)


def test_a_match_that_is_made_private_afterwards_leaves_every_answer(api, lee, rival):
    code = beat(lee, rival).code.encode()

    def telling():
        stream = api.follow("players/Insec/results", lambda line: "match" not in line, after=0)
        lists = (
            api.get(path, **query)
            for path in ("matches", "export/matches")
            for query in ({}, {"player": "Insec"})
        )
        download = api.get(f"matches/{code.decode()}/download")
        return {code in each.body for each in (*lists, download)} | {"match" in stream[0]}

    assert telling() == {True}
    lee.private_matches = True
    lee.save()
    assert telling() == {False}


def test_results_from_before_the_api_are_exported_in_the_order_of_their_endings(api, lee, rival):
    slow, quick = begin(lee, rival), lose_to_bot(member("Third"))
    choose(slow, blue="WAIT", red="WAIT")
    service.carry_out(slow.pk, Surrender("red"))
    Result.objects.all().delete()
    sql.change(import_module("matches.api.migrations.0002_earlier_results").NUMBER_EARLIER_RESULTS)
    later = lose_to_bot(lee)

    assert exported(api) == [quick.code, slow.code, later.code]
