import base64

from accounts.models import User
from matches.models import Match
from tests.accounts.steps import sign_in
from tests.ladder.steps import beat, begin, lose_to_bot, member

PROFILES = ["/players/리신 장인/", "/players/Insec/"]


def set_private(client, player, state):
    client.force_login(player)
    assert client.post("/account/settings/", {"private_matches": state}).status_code == 204
    player.refresh_from_db()


def test_a_private_match_is_in_no_lobby_profile_or_history_but_its_players(client, lee, rival):
    codes = [beat(lee, rival).code, begin(lee, rival).code]
    assert all(code in client.get(path).text for code in codes for path in PROFILES)

    set_private(client, lee, "on")

    for player in (lee, rival):
        client.force_login(player)
        assert all(code in client.get(path).text for code in codes for path in [*PROFILES, "/history/"])
    for become_stranger in (client.logout, lambda: client.force_login(member("stranger"))):
        become_stranger()
        for path in [*PROFILES, "/history/", "/lobby/", "/"]:
            assert not any(code in client.get(path).text for code in codes)
        html = client.get("/players/Insec/").text
        assert "리신 장인" not in html
        assert "<polyline" not in html
        assert html.count('data-record="0-0-0"') == 2


def test_turning_it_off_shows_only_later_matches(client, lee, rival):
    others = lose_to_bot(rival)
    set_private(client, lee, "on")
    hidden = beat(lee, rival)
    set_private(client, lee, "off")
    later = beat(lee, rival)

    assert dict(Match.objects.values_list("pk", "private")) == {
        others.pk: False,
        hidden.pk: True,
        later.pk: False,
    }


def test_a_private_account_hides_the_matches_that_it_adopts(client, db):
    member("hermit", private_matches=True)
    guest = User.objects.create_guest()
    lose_to_bot(guest)
    client.force_login(guest)

    sign_in(client, "hermit")

    assert Match.objects.get(seats__player__username="hermit").private


def test_the_address_of_a_match_cannot_be_guessed(client, lee):
    first, second = lose_to_bot(lee), lose_to_bot(lee)
    one, other = (base64.urlsafe_b64decode(match.code) for match in (first, second))

    assert len(one) * 8 >= 72
    assert (int.from_bytes(one) ^ int.from_bytes(other)).bit_count() > 8
    assert client.get(f"/m/{first.pk}/").status_code == 404
