import re

import pytest
from asgiref.sync import async_to_sync
from django.urls import reverse

from engine.coach import ERRORS, retries
from matches import service
from matches.coach import runner
from matches.coach.models import Review
from matches.core.models import Match, Patch
from matches.core.turns import Surrender
from tests.coach.losing import lose_under_the_tower
from tests.replay.steps import get

MOMENT = r'data-key-moment="(\d+)" data-verdict="(\w+)" data-before="(\d+)" data-after="(\d+)"'


@pytest.fixture
def lost(transactional_db):
    match = lose_under_the_tower()
    Review.objects.create(match=match)
    async_to_sync(runner.reviews.work_through)()
    return match


def hook(page, name):
    return re.search(f'data-{name}="([^"]*)"', page)[1]


def test_the_list_the_graph_and_each_turns_card_have_one_scale(client, lost):
    page = get(client, "review", lost).text
    chances = hook(page, "chances").split(",")
    errors = [each for each in re.findall(MOMENT, page) if each[1] in ERRORS]
    falls = [int(before) - int(after) for *_, before, after in errors]

    assert hook(page, "for-turn") == hook(page, "turn") == errors[0][0]
    assert falls == sorted(falls, reverse=True)
    for (turn, _, before, after), fall in zip(errors, falls, strict=True):
        card = client.get(reverse("coach_turn", args=[lost.code, turn])).text
        assert chances[int(turn) - 1 : int(turn) + 1] == [before, after]
        assert f"{before}→{after}%" in card
        assert sum(map(int, re.findall(r'data-(?:choice|guess)-cost="(\d+)"', card))) == fall


def test_the_winner_has_a_review_too_and_every_turn_has_a_card(client, lost):
    assert hook(get(client, "review", lost, **{"as": "red"}).text, "chances").endswith(",100")
    for turn in range(lost.turns_played + 2):
        for query in ({"as": "red"}, {"as": "all"}):
            card = client.get(reverse("coach_turn", args=[lost.code, turn]), query).text
            assert ("data-try-again" in card) == (0 < turn <= lost.turns_played)


def test_the_walk_offers_what_the_coach_can_judge_and_ignores_nonsense(client, lost):
    errors = retries(runner.read(bytes(Review.objects.get().turns)), "blue")
    options = errors[0].blue.options

    def state(**query):
        return hook(get(client, "review_walk", lost, **query).text, "walk-state")

    offered = re.findall('data-choice="([^"]+)"', get(client, "review_walk", lost).text)
    assert sorted(offered) == sorted(each.choice for each in options)
    assert [state(choice=each.choice) == "found" for each in options] == [each.sound for each in options]
    assert [state(choice="<b>"), state(done="x,,"), state(answer="")] == ["asking", "asking", "shown"]
    assert state(done="found," * 99) == "over"


def test_a_review_made_under_older_rules_keeps_its_words(client, lost):
    changed = lost.patch.data.replace('"gold_per_second":2.04', '"gold_per_second":3')
    Match.objects.update(patch=Patch.objects.create(digest="changed", data=changed))

    page = client.get(reverse("review_walk", args=[lost.code]), follow=True).text

    assert "예전 규칙" in page
    assert "data-key-moment" in page
    assert "data-sketch" not in page


def test_without_turns_or_a_review_the_pages_lead_back(client, db, django_user_model):
    match = service.start_bot_match(
        player=django_user_model.objects.create_guest(),
        bot="easy",
        game_format="quick",
        spells=("flash", "heal"),
    )
    service.carry_out(match.pk, Surrender("blue"))
    assert get(client, "review", match).url == reverse("replay", args=[match.code])

    unreviewed = lose_under_the_tower()
    assert get(client, "review_walk", unreviewed).url.startswith(reverse("review", args=[unreviewed.code]))
