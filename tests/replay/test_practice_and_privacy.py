from importlib import import_module

import pytest
from django.apps import apps
from django.urls import reverse

from matches import service
from matches.coach.models import Review
from matches.core.models import Match
from matches.core.turns import Surrender
from matches.history.search import seats_shown_to
from tests.history.steps import codes
from tests.matches.steps import play
from tests.replay.steps import get


@pytest.fixture
def reviewed(finished):
    Review.objects.create(match=finished, status=Review.Status.READY)
    return finished


def test_practice_from_the_first_turn_counts_nowhere(client, player, reviewed):
    client.force_login(player)
    client.post(reverse("try_again", args=[reviewed.code, 1]))
    practice = Match.objects.latest("pk")
    play(practice, "WAIT")
    service.carry_out(practice.pk, Surrender("blue"))

    assert codes(client.get("/matches/")) == [reviewed.code]
    assert [seat.match for seat in seats_shown_to(None, player_id=player.pk)] == [reviewed]
    assert codes(own := client.get("/history/")) == [practice.code, reviewed.code]
    assert own.text.count(">연습<") == 1


def test_the_migration_finds_the_practice_of_the_first_release(player, reviewed, duel):
    reviewed.seats.filter(side="blue").update(starter="dorans_blade")
    tried = {
        service.start_practice(player=player, source=reviewed, turn=turn, side="blue") for turn in (1, 3)
    }
    Match.objects.update(practice=False)

    import_module("matches.migrations.0005_practice_matches").mark_practice(apps, None)

    assert set(Match.objects.filter(practice=True)) == tried


@pytest.mark.parametrize("query", ["", "?as=all"])
def test_a_red_player_tries_again_as_red(client, player, reviewed, query):
    reviewed.seats.filter(side="blue").update(player=None, bot="easy")
    reviewed.seats.filter(side="red").update(player=player, bot="")
    client.force_login(player)

    client.post(reverse("try_again", args=[reviewed.code, 2]) + query)

    assert Match.objects.latest("pk").seats.get(player=player).side == "red"
    assert 'data-side="red"' in get(client, "replay", reviewed, **{"as": "all"}).text


def test_nothing_of_a_private_match_is_indexed(client, reviewed):
    meta = '<meta name="robots" content="noindex">'
    pages = [reverse(name, args=[reviewed.code]) for name in ("match", "replay", "review")]
    parts = [reverse(name, args=[reviewed.code]) for name in ("replay_reel", "replay_download", "coach")]
    parts.append(reverse("match_log", args=[reviewed.code, 2]))
    assert not any(meta in client.get(page).text for page in pages)

    Match.objects.update(private=True)

    assert all(meta in client.get(page).text for page in pages)
    assert {client.get(part)["X-Robots-Tag"] for part in parts} == {"noindex"}
