import re
import unicodedata

import pytest
from django.core.paginator import Paginator
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from matches.core.models import Match
from matches.ladder.models import Rating
from matches.ladder.standings import PAGE_SIZE, Standings, standing_of
from tests.ladder.steps import beat, begin, lose_to_bot, member

PROFILE = "/players/리신 장인/"


def rated(player, mean, matches=10):
    return Rating.objects.create(player=player, format="quick", mean=mean, matches=matches)


def test_the_ladder_ranks_established_members_and_lists_provisional_ones_after(client, lee, rival):
    rated(lee, 1900, matches=2)
    rated(rival, 1400)
    rated(member("Faker"), 1700)
    rated(member("banned", is_active=False), 2000)
    rated(User.objects.create_guest(), 2100)
    client.force_login(lee)

    page = client.get("/ladder/quick/")

    shown = [(each.rank, each.rating.player.username, str(each.rating)) for each in page.context["standings"]]
    assert shown == [(1, "Faker", "1700"), (2, "Insec", "1400"), (None, "리신 장인", "1900?")]
    assert page.context["mine"] == page.context["standings"][2]
    assert "배치 2/5" in page.text


def test_my_standing_leads_to_my_page_even_among_equals(client, lee):
    for number in range(PAGE_SIZE):
        rated(member(f"player{number}"), 1600)
    rated(lee, 1600)
    client.force_login(lee)

    assert 'href="?page=2#me"' in client.get("/ladder/quick/").text
    assert [each.rank for each in client.get("/ladder/quick/?page=2").context["standings"]] == [PAGE_SIZE + 1]


@pytest.mark.parametrize("established", [0, 1, 2, 3, 5])
def test_pages_run_on_from_the_established_to_the_provisional(db, established):
    for number in range(5):
        player = User.objects.create_user(f"player{number}")
        rated(player, 1500 + number, matches=10 if number < established else 1)
    pages = Paginator(Standings("quick", bots=False), 2)

    listed = [each for number in pages.page_range for each in pages.page(number)]

    order = [*reversed(range(established)), *reversed(range(established, 5))]
    assert [each.rating.mean - 1500 for each in listed] == order
    assert listed == [standing_of(each.rating.player_id, "quick") for each in listed]


def test_an_empty_ladder_says_so_and_an_unknown_one_is_not_found(client, db):
    assert 'class="empty"' in client.get("/ladder/?page=x").text
    assert client.get("/ladder/urf/").status_code == 404


def test_a_profile_is_found_however_its_name_is_typed(client, lee, rival):
    for path, owner in [
        (PROFILE, lee),
        (unicodedata.normalize("NFD", PROFILE), lee),
        ("/players/inSEC/", rival),
    ]:
        assert client.get(path).context["member"] == owner


def test_guests_and_banned_players_have_no_profile(client, db):
    member("banned", is_active=False)
    for name in ["banned", "nobody", "a%00b", User.objects.create_guest().username.replace("#", "%23")]:
        assert client.get(f"/players/{name}/").status_code == 404


def test_a_profile_keeps_people_and_bots_apart_and_shows_what_was_at_stake(client, lee, rival):
    beat(lee, rival)
    beat(rival, lee, rated=False)
    Match.objects.filter(pk=beat(lee, rival, rated=False).pk).update(winner="draw")
    lose_to_bot(lee)
    begin(lee, rival)

    html = client.get(PROFILE, headers={"Accept-Language": "en"}).text

    assert re.findall(r'data-record="([\d-]+)"', html) == ["1-1-1", "0-1-0"]
    assert re.findall(r"data-rating-change>([^<]+)", html) == ["+117"]
    assert (html.count(">Rated<"), html.count("Casual ·")) == (2, 2)
    assert "Rating from 1500 to 1617" in html


@pytest.mark.parametrize("path", [PROFILE, "/history/", "/ladder/quick/"])
def test_queries_do_not_grow_with_the_matches(client, lee, rival, path):
    def count_queries():
        with CaptureQueriesContext(connection) as queries:
            assert client.get(path).status_code == 200
        return len(queries)

    client.force_login(lee)
    beat(lee, rival)
    rated(member("Faker"), 1700)  # The ladder's established players take queries of their own.
    few = count_queries()
    for number in range(5):
        beat(member(f"player{number}"), lee)
        lose_to_bot(lee)

    assert count_queries() == few
