import base64
import re

from django.test import Client

from accounts.models import User
from matches.core.models import Match
from matches.ladder.career import Record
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


def test_one_players_privacy_leaves_the_opponents_record_true(client, lee, rival):
    beat(rival, member("third"))
    beat(lee, rival)

    def record():
        context = Client().get("/players/Insec/").context
        return context["people"], context["champions"], context["formats"], context["has_unlisted"]

    *before, _has_unlisted = record()
    set_private(client, lee, "on")

    assert record() == (*before, True)
    assert before[0] == Record(wins=1, losses=1, draws=0)


def test_a_private_player_shows_no_record_rather_than_a_part_of_it(client, lee, rival):
    beat(lee, rival)
    beat(member("third"), lee)
    lose_to_bot(lee)
    set_private(client, lee, "on")
    assert 'data-record="1-1-0"' in client.get(PROFILES[0]).text

    for become_other in (lambda: client.force_login(rival), client.logout):
        become_other()
        html = client.get(PROFILES[0]).text
        assert "data-withheld" in html
        assert not any(each in html for each in ("data-record", "<polyline", "?champion=", "/habits/"))
    assert "?player=" not in html

    set_private(client, lee, "off")
    assert re.findall(r'data-record="(.*?)"', Client().get(PROFILES[0]).text) == ["1-1-0", "0-0-0"]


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
