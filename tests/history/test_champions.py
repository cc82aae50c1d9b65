import pytest
from django.urls import reverse

from matches import service
from matches.core.turns import Surrender
from tests.history.steps import codes
from tests.ladder.steps import SPELLS, member
from tests.matches.steps import play

pytestmark = pytest.mark.django_db


def lose(player, champion, bot_champion):
    match = service.start_bot_match(
        player=player,
        bot="easy",
        game_format="quick",
        spells=SPELLS,
        champion=champion,
        bot_champion=bot_champion,
    )
    play(match, "WAIT", "WAIT")
    service.carry_out(match.pk, Surrender("blue"))
    return match.code


def test_lists_show_and_filter_by_both_champions(client):
    client.force_login(player := member("flex"))
    first, second, third = (
        lose(player, *pair) for pair in (("ahri", "zed"), ("zed", "ahri"), ("zed", "ashe"))
    )

    def found(page, **asked):
        return codes(client.get(reverse(page), asked))

    assert found("history", champion="zed") == [third, second]
    assert found("history", versus="zed") == [first]
    assert found("public_matches", champion="zed", versus="ahri") == [second, first]
    assert found("public_matches", versus="ashe") == [third]
    assert found("public_matches", champion="zed", versus="zed") == []
    for page in ("history", "public_matches"):
        text = client.get(reverse(page), {"versus": "ashe"}).text
        assert [f"{each}.svg" in text for each in ("zed", "ashe", "ahri")] == [True, True, False]


def test_a_profile_counts_each_champion_and_narrows_matches_to_one(client):
    player = member("flex")
    as_ahri, *_ = (lose(player, each, "garen") for each in ("ahri", "zed", "zed"))
    url = reverse("profile", args=["flex"])
    whole, narrowed, unknown = (client.get(url, {"champion": each}) for each in ("", "ahri", "teemo"))

    assert [(each, record.losses) for each, _, record in whole.context["champions"]] == [
        ("zed", 2),
        ("ahri", 1),
    ]
    assert [len(codes(page)) for page in (whole, narrowed, unknown)] == [3, 1, 3]
    assert codes(narrowed) == [as_ahri]
