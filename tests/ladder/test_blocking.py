import pytest

from accounts.models import Block, User
from matches.refusals import RefusedError
from tests.ladder.steps import begin, lose_to_bot, member

ON, OFF = {"blocked": "on"}, {"blocked": "off"}


def test_blocking_from_a_profile_keeps_two_apart_until_it_is_undone(client, lee, rival):
    client.force_login(lee)
    for _ in range(2):
        assert "차단 해제" in client.post("/players/Insec/block/", ON, follow=True).text
    with pytest.raises(RefusedError):
        begin(rival, lee)

    client.post("/players/Insec/block/", OFF)

    assert begin(rival, lee).status == "playing"


def test_nobody_blocks_himself_or_by_a_malformed_request(client, lee, rival):
    client.force_login(rival)

    assert client.post("/players/Insec/block/", ON).status_code == 400
    assert client.post("/players/리신 장인/block/").status_code == 400
    assert not Block.objects.exists()


def test_a_guest_blocks_a_guest_by_seat_and_unblocks_from_the_list(client, db):
    one, other = User.objects.create_guest(), User.objects.create_guest()
    match = begin(one, other)
    client.force_login(one)

    assert client.post(f"/m/{match.code}/block/red/", ON).status_code == 204

    assert 'name="blocked" checked' in client.get(f"/m/{match.code}/").text
    assert other.display_name in client.get("/account/blocked/").text
    removal = f"/account/blocked/{Block.objects.get(blocker=one, blocked=other).pk}/remove/"
    client.force_login(other)
    client.post(removal)
    assert Block.objects.exists()
    client.force_login(one)
    assert 'class="empty"' in client.post(removal, follow=True).text


def test_only_a_person_sitting_opposite_can_be_blocked_by_seat(client, lee, rival):
    match, bot_match = begin(lee, rival), lose_to_bot(lee)
    assert client.post(f"/m/{match.code}/block/red/", ON).status_code == 404
    client.force_login(member("spectator"))
    assert client.post(f"/m/{match.code}/block/red/", ON).status_code == 404
    client.force_login(lee)
    for code, side in [(match.code, "blue"), (match.code, "green"), (bot_match.code, "red")]:
        assert client.post(f"/m/{code}/block/{side}/", ON).status_code == 404


def test_a_spectator_finds_both_profiles(client, lee, rival):
    html = client.get(begin(lee, rival).get_absolute_url()).text

    assert html.count('href="/players/') == 2
    assert 'name="blocked"' not in html
