"""Whatever name a list shows can be typed into its filter."""

import pytest

from accounts.models import User
from matches import service
from matches.core.turns import Surrender
from tests.history.steps import ENGLISH, codes
from tests.ladder.steps import SPELLS, beat, member


def surrendered_to(bot, player):
    match = service.start_bot_match(player=player, bot=bot, game_format="quick", spells=SPELLS)
    service.carry_out(match.pk, Surrender("blue"))
    return match.code


@pytest.mark.parametrize("path", ["/history/", "/matches/"])
def test_guests_bots_and_players_who_are_gone(client, lee, rival, path):
    guest, banned = User.objects.create(pk=9234, username="g", is_guest=True), member("Troll")
    met_guest, met_gone, met_banned = (beat(lee, each, rated=False).code for each in (guest, rival, banned))
    hard, easy = surrendered_to("hard:diver", lee), surrendered_to("easy:diver", lee)
    surrendered_to("hard", lee)
    rival.delete()
    User.objects.filter(pk=banned.pk).update(is_active=False)
    client.force_login(lee)

    for name, expected in [
        ("손님 1234", [met_guest]),
        ("guest1234", [met_guest]),
        ("돌격 범이", [easy, hard]),
        ("Diver Beom (Hard)", [hard]),
        ("Deleted player", [met_gone]),
        ("troll", [met_banned]),
    ]:
        assert codes(client.get(path, {"player": name})) == expected, name
    assert "No player or bot" in client.get(path, {"player": "손님 1235"}, headers=ENGLISH).text


def test_results_are_seen_from_a_bots_side(client, lee):
    code = surrendered_to("hard:diver", lee)
    page = client.get("/matches/", {"player": "돌격 범이", "result": "win"})
    assert codes(page) == [code]
    assert 'class="match-row win"' in page.text


def test_two_guests_with_one_number_make_one_row(client, db):
    one, other = (User.objects.create(pk=pk, username=f"g{pk}", is_guest=True) for pk in (9234, 18234))
    match = beat(one, other, rated=False)
    assert codes(client.get("/matches/", {"player": "손님 1234", "sort": "longest"})) == [match.code]
