import pytest
from django.urls import reverse

from matches import service
from matches.core.models import Match
from matches.core.turns import Surrender
from tests.matches.steps import farm_to_the_end, play

LOADOUT = {"bot": "normal", "rival": "poker", "format": "standard", "spells": ["barrier", "heal"]}


def test_a_guest_plays_at_once_and_keeps_the_match_on_signing_up(client, db):
    match_path = client.post(reverse("bot_loadout"), LOADOUT).url
    password = "sonic-wave-9"
    client.post(
        reverse("account_signup"), {"username": "새내기", "password1": password, "password2": password}
    )

    assert match_path in client.get(reverse("history")).text
    assert Match.objects.get().seats.get(side="blue").player.username == "새내기"
    assert 'data-choice="WAIT"' in client.get(match_path).text


def test_the_loadout_is_preselected_and_remembered(client, db):
    assert client.get(reverse("bot_loadout")).text.partition("<main")[2].count(" checked") == 9

    client.post(reverse("bot_loadout"), LOADOUT)

    initial = client.get(reverse("bot_loadout")).context["form"].initial
    assert {name: initial[name] for name in LOADOUT} == LOADOUT


@pytest.mark.parametrize(
    "wrong",
    [
        {"spells": ["flash"]},
        {"spells": ["flash", "flash"]},
        {"spells": ["flash", "heal", "ignite"]},
        {"spells": ["flash", "smite"]},
        {"bot": "habit:WAIT"},
        {"bot": "hard:diver"},
        {"rival": "jungler"},
        {"format": "urf"},
    ],
)
def test_a_bad_loadout_is_explained_and_starts_nothing(client, db, wrong):
    page = client.post(reverse("bot_loadout"), LOADOUT | wrong)

    assert "errorlist" in page.text
    assert not Match.objects.exists()


def test_a_finished_match_opens_with_its_full_log_for_anyone(client, bot_match):
    end = farm_to_the_end(bot_match)

    page = client.get(bot_match.get_absolute_url()).text

    assert page.count('class="log-row') == end.state.turn
    assert "data-result" in page
    assert "data-choice" not in page


def test_a_match_outlives_its_players_account(client, bot_match, player):
    service.carry_out(bot_match.pk, Surrender("blue"))
    player.delete()

    page = client.get(bot_match.get_absolute_url(), headers={"accept-language": "en"}).text

    assert "Deleted player" in page
    assert "리신장인" not in page


def test_the_history_pages_with_a_constant_number_of_queries(client, player, django_assert_max_num_queries):
    client.force_login(player)
    service.start_bot_match(player=player, bot="easy", game_format="quick", spells=("flash", "heal"))
    with django_assert_max_num_queries(9) as for_one:
        client.get(reverse("history"))
    count = len(for_one)
    for _ in range(22):
        service.start_bot_match(player=player, bot="easy", game_format="quick", spells=("flash", "heal"))

    with django_assert_max_num_queries(count):
        first = client.get(reverse("history")).text

    assert first.count('class="match-row ') == 20
    after = client.get(reverse("history")).context["page"].next
    assert client.get(reverse("history"), {"after": after}).text.count('class="match-row ') == 3


def test_an_empty_history_offers_a_match(client, db):
    assert 'class="empty"' in client.get(reverse("history")).text


def test_the_log_of_a_running_match_hides_what_a_hidden_opponent_did_until_the_end(client, bot_match, player):
    client.force_login(player)
    play(bot_match, "WAIT", "BUSH_IN")
    play(bot_match, "WAIT", "BUSH_IN")
    log = reverse("match_log", args=[bot_match.code, 99])

    def his_choices():
        return [part.partition("<")[0] for part in client.get(log).text.split('<b class="foe">')[1:]]

    entered, while_hidden = his_choices()
    service.carry_out(bot_match.pk, Surrender("blue"))

    assert "부쉬 대기" not in while_hidden
    assert his_choices() == [entered, "부쉬 대기"]
