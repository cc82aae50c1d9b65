from datetime import timedelta

import pytest
from asgiref.sync import async_to_sync
from django.db.models.functions import Now
from django.urls import reverse

from accounts.models import User
from matches import service
from matches.coach import runner
from matches.coach.models import Review
from matches.core.models import Match, Patch
from matches.core.turns import Surrender
from tests.matches.steps import play


@pytest.fixture
def match(transactional_db):
    player = User.objects.create_guest()
    started = service.start_bot_match(
        player=player, bot="easy", game_format="quick", spells=("flash", "heal")
    )
    for choice in ("PRESS", "ALL_IN", "RETREAT", "WAIT"):
        play(started, choice)
    return started


@pytest.fixture
def finished(match):
    service.carry_out(match.pk, Surrender("blue"))
    return match


def ask(client, match):
    return client.post(reverse("coach", args=[match.code]))


def work():
    async_to_sync(runner.reviews.work_through)()


def test_a_running_match_has_no_review_and_cannot_be_tried_again(client, match):
    assert ask(client, match).status_code == 404
    assert client.post(reverse("try_again", args=[match.code, 2])).status_code == 404


def test_a_review_is_computed_once_and_only_when_asked_for(client, finished):
    assert 'data-review-status="unasked"' in client.get(reverse("coach", args=[finished.code])).text
    assert "<progress" in ask(client, finished).text
    work()
    claimed_at = Review.objects.get().claimed_at

    page = ask(client, finished).text
    work()

    assert 'data-review-status="ready"' in page
    assert Review.objects.get().claimed_at == claimed_at
    assert "data-verdict" in client.get(reverse("coach_turn", args=[finished.code, 2])).text


def test_a_review_is_ordered_ahead_only_by_its_player_and_while_none_waits(client, finished):
    def is_ordered():
        assert client.post(reverse("coach", args=[finished.code]) + "?ahead").status_code == 204
        return Review.objects.filter(match=finished).exists()

    assert not is_ordered()
    client.force_login(finished.seats.get(side="blue").player)
    other = Review.objects.create(match=service.open_room(player=User.objects.create_guest()))
    assert not is_ordered()
    other.delete()
    assert is_ordered()


def test_a_review_whose_process_died_is_taken_up_again(client, finished):
    ask(client, finished)
    Review.objects.update(claimed_at=Now())
    work()
    assert Review.objects.get().status == "waiting"

    Review.objects.update(claimed_at=Now() - timedelta(minutes=1))
    work()

    assert Review.objects.get().status == "ready"


def test_a_match_that_todays_rules_cannot_follow_says_so(client, finished):
    changed = finished.patch.data.replace('"gold_per_second":2.04', '"gold_per_second":3')
    Match.objects.update(patch=Patch.objects.create(digest="changed", data=changed))
    ask(client, finished)
    work()

    assert "예전 규칙" in ask(client, finished).text
    client.post(reverse("try_again", args=[finished.code, 2]))
    assert Match.objects.count() == 1


def test_requests_for_reviews_are_rate_limited(client, finished, frozen_time):
    client.force_login(finished.seats.get(side="blue").player)
    statuses = set()
    for _ in range(15):
        statuses.add(ask(client, finished).status_code)
        Review.objects.all().delete()

    assert statuses == {200, 429}


@pytest.mark.parametrize("side", ["blue", "red"])
def test_trying_again_starts_an_unrated_bot_match_from_that_position(client, finished, side):
    ask(client, finished)
    work()

    page = client.post(f"{reverse('try_again', args=[finished.code, 3])}?as={side}", follow=True).text

    practice = Match.objects.latest("pk")
    assert 'data-turn="3"' in page
    assert (practice.rated, practice.first_turn) == (False, 2)
    assert practice.seats.get(bot="").side == side
    assert service.current_play(practice.pk).state.blue.champion.at == (35, 12)
