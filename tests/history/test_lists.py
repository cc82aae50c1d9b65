import re
import unicodedata
from datetime import UTC, datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from matches import service
from matches.core.models import Patch
from matches.core.turns import Surrender
from matches.history import search
from tests.history.steps import ENGLISH, altered, codes, link
from tests.ladder.steps import SPELLS, beat, begin, lose_to_bot, member

LISTS = ["/history/", "/matches/"]


@pytest.fixture
def played(client, lee, rival):
    """The codes of Lee's matches, oldest first. Lee is signed in."""
    won, lost, drawn, bot = beat(lee, rival), beat(rival, lee), beat(lee, member("Faker")), lose_to_bot(lee)
    old = Patch.objects.create(digest="0123456789abcdef", data=won.patch.data)
    # The last second of 1 March in Korea, and the first of 2 March.
    altered(won, reason="kill", patch=old, created_at=datetime(2020, 3, 1, 14, 59, 59, tzinfo=UTC))
    altered(lost, format="standard", created_at=datetime(2020, 3, 1, 15, tzinfo=UTC))
    altered(drawn, winner="draw", reason="turn_limit", blue_champion="ahri", red_champion="ahri")
    drawn.seats.update(champion="ahri")
    client.force_login(lee)
    return {"won": won.code, "lost": lost.code, "drawn": drawn.code, "bot": bot.code}


def test_every_filter_finds_the_same_matches_in_each_list(client, played):
    for query, expected in [
        ({}, "bot drawn lost won"),
        ({"sort": "oldest"}, "won lost drawn bot"),
        ({"champion": "lee_sin"}, "bot lost won"),
        ({"format": "standard"}, "lost"),
        ({"result": "draw"}, "drawn"),
        ({"ended": "kill"}, "won"),
        ({"against": "bot"}, "bot"),
        ({"against": "person"}, "drawn lost won"),
        ({"patch": "0123456789abcdef"}, "won"),
        ({"until": "2020-03-01"}, "won"),
        ({"since": "2020-03-02", "until": "2020-03-02"}, "lost"),
        ({"against": "person", "ended": "surrender"}, "lost"),
        ({"against": "bot", "ended": "kill"}, ""),
    ]:
        for path, whose in [("/history/", {}), ("/matches/", {}), ("/matches/", {"player": "리신 장인"})]:
            found = codes(client.get(path, query | whose))
            assert found == [played[each] for each in expected.split()], (path, query, whose)


def test_results_are_the_named_players_and_in_a_history_that_player_is_the_opponent(client, played):
    decomposed = unicodedata.normalize("NFD", " 리신 장인 ")
    for path, query, expected in [
        ("/history/", {"result": "win"}, "won"),
        ("/history/", {"result": "loss"}, "bot lost"),
        ("/history/", {"player": "inSEC"}, "lost won"),
        ("/history/", {"player": "Insec", "result": "win"}, "won"),
        ("/matches/", {"player": "Insec", "result": "win"}, "lost"),
        ("/matches/", {"player": decomposed, "result": "loss"}, "bot lost"),
    ]:
        assert codes(client.get(path, query)) == [played[each] for each in expected.split()], query


def test_unfinished_matches_are_only_in_a_history_and_rooms_nowhere(client, lee, rival):
    aborted = begin(lee, rival)
    service.carry_out(aborted.pk, Surrender("blue"))
    service.open_room(player=lee)
    service.leave(player_id=lee.pk)
    service.open_room(player=lee)
    running = service.start_bot_match(player=lee, bot="easy", game_format="quick", spells=SPELLS)
    client.force_login(lee)

    assert codes(client.get("/history/")) == [running.code, aborted.code]
    assert codes(client.get("/history/?result=playing")) == [running.code]
    assert codes(client.get("/history/?result=aborted")) == [aborted.code]
    assert codes(client.get("/history/?result=loss")) == []
    assert "/replay/" not in client.get("/history/").text
    assert codes(client.get("/matches/")) == codes(client.get("/matches/?player=리신 장인")) == []


def test_a_private_match_leaves_everybodys_list_even_for_its_players(client, lee, rival):
    match = beat(lee, rival)
    assert codes(client.get("/matches/")) == [match.code]

    service.hide_matches(player_id=lee.pk)

    for viewer, own in [(member("stranger"), []), (rival, [match.code])]:
        client.force_login(viewer)
        assert codes(client.get("/history/?player=리신 장인")) == own
        for query in ["", "sort=longest", "player=Insec", "player=리신 장인&result=win"]:
            assert codes(client.get(f"/matches/?{query}")) == []


def test_practice_is_only_in_its_players_history_with_its_real_length(client, lee):
    match = altered(lose_to_bot(lee), practice=True, first_turn=40, turns_played=47, length=7)
    longer = altered(lose_to_bot(lee), turns_played=10, length=10)
    client.force_login(lee)

    history, profile = (
        client.get("/history/?sort=shortest", headers=ENGLISH),
        client.get("/players/리신 장인/"),
    )

    assert codes(history) == [match.code, longer.code]
    assert history.text.count(">Practice<") == 1
    assert re.findall(r"(\d+) turns", history.text) == ["7", "10"]
    assert codes(client.get("/matches/")) == codes(profile) == [longer.code]
    assert 'data-record="0-1-0"' in profile.text


def test_a_public_row_puts_the_winner_first_and_leads_to_the_replay(client, lee, rival):
    match = altered(beat(lee, rival), winner="red")

    row = client.get("/matches/").text.partition('class="match-rows"')[2]

    assert row.index("Insec") < row.index("리신 장인")
    assert re.findall(r"data-rating-change>([^<]+)", row) == ["-117", "+117"]
    assert all(part in row for part in ("항복", "1턴", f'href="/m/{match.code}/replay/"'))


@pytest.mark.parametrize("path", LISTS)
def test_paging_has_no_gaps_or_repeats_under_ties_in_either_direction(client, lee, monkeypatch, path):
    monkeypatch.setattr(search, "PAGE_SIZE", 3)
    lengths = {
        altered(lose_to_bot(lee), turns_played=n, length=n).code: n for n in (5, 9, 5, 5, 0, 5, 9, 5, 5)
    }
    oldest, shortest = list(lengths), sorted(lengths, key=lengths.get)
    orders = {"oldest": oldest, "newest": oldest[::-1], "shortest": shortest, "longest": shortest[::-1]}
    client.force_login(lee)

    for sort, expected in orders.items():
        pages = [client.get(path, {"sort": sort, "against": "bot"})]
        for rel in ("next", "prev"):
            while address := link(pages[-1], rel):
                assert "against=bot" in address
                pages.append(client.get(address))
        assert [codes(page) for page in pages] == [expected[at : at + 3] for at in (0, 3, 6, 3, 0)]


@pytest.mark.parametrize("path", LISTS)
def test_a_bad_value_gets_a_message(client, played, path):
    for query, message in [
        ("player=nobody", "No player or bot has that name"),
        ("player=<script>", "No player or bot has that name"),
        ("player=a%00b", "Null characters"),
        *((f"{name}=x", "Choose one") for name in ("result", "ended", "against", "format", "patch", "sort")),
        *((f"until={day}", "Enter a date") for day in ("x", "2026-02-30", "9999-12-31", "0001-01-01")),
        ("since=2026-03-02&until=2026-03-01", "The last day is before"),
        *(
            (f"after={each}", "not valid")
            for each in ("x", "-1", "9" * 30, "1-2", "1&sort=longest", "1&before=2")
        ),
        ("after=1", "There are no more matches"),
    ]:
        page = client.get(f"{path}?{query}", headers=ENGLISH)
        assert (codes(page), message in page.text, "<script>" in page.text) == ([], True, False), query


def test_wins_need_a_player_and_a_profile_forgives_a_bad_page(client, lee):
    assert "Name a player" in client.get("/matches/?result=win", headers=ENGLISH).text
    assert client.get("/players/리신 장인/?after=x", follow=True).context["member"] == lee


@pytest.mark.parametrize("path", LISTS)
def test_queries_do_not_grow_with_the_rows_or_the_depth(client, lee, rival, path):
    def count_queries(address):
        with CaptureQueriesContext(connection) as queries:
            assert codes(client.get(address))
        return len(queries)

    client.force_login(lee)
    beat(lee, rival)
    few = count_queries(path)
    for number in range(11):
        beat(member(f"player{number}"), lee)
        lose_to_bot(lee)

    addresses = [path, link(client.get(path), "next"), f"{path}?sort=longest&format=quick&champion=lee_sin"]
    assert [count_queries(each) for each in addresses] == [few] * 3
