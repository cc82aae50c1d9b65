import re
from datetime import timedelta

import msgspec
import pytest
from django.utils import timezone, translation

import engine
from accounts.models import User
from engine import BLUE
from engine.bots import Decision
from engine.challenges.conditions import KINDS, Condition
from engine.challenges.handicaps import Handicap
from engine.challenges.stage import Opponent, Stage, Terms
from engine.scenario import Scenario
from matches import service
from matches.challenges.models import Attempt, Challenge
from matches.challenges.progress import course_of, next_after
from matches.core.patches import pin
from matches.core.turns import Choose
from matches.screen.stage_words import condition_text, handicap_text, kind_name
from matches.service import janitor

NO_POTION, NO_FLASH = Condition("no_potion"), Condition("no_flash")


def add_stage(key, chapter, place, *, stars=(NO_POTION, NO_FLASH), handicap=None, bot="easy"):
    terms = Terms(Condition("survive", 2), 3, stars, handicap)
    return Challenge.objects.create(
        key=key,
        chapter=chapter,
        place=place,
        definition=msgspec.to_builtins(Stage(Scenario(), Opponent(bot), terms)),
        texts={"ko": {"title": f"<{key}>", "brief": "두 턴을 버틴다.", "lesson": "버텼다."}},
        lines=[],
        patch=pin(engine.shipped_patch()),
    )


@pytest.fixture
def course(db):
    Challenge.objects.all().delete()
    stages = [
        add_stage("first", 0, 1, stars=()),
        add_stage("second", 0, 2, stars=()),
        add_stage("farm", 1, 1),
        add_stage("poke", 1, 2),
        add_stage("boss", 1, 3, handicap=Handicap("wounded", 60), bot="normal:farmer"),
    ]
    return {stage.key: stage for stage in stages}


def start(client, key, **data):
    return client.post(f"/learn/{key}/start/", data)


def play_turn():
    match = Attempt.objects.latest("match").match
    turn = service.current_play(match.pk).open_turn
    service.carry_out(match.pk, Choose(BLUE, turn, "RETREAT", Decision("RETREAT")))


def clear(client, *keys):
    for key in keys:
        start(client, key)
        play_turn()
        play_turn()


def page(client, path):
    response = client.get(path)
    assert response.status_code == 200
    return response.text


@pytest.mark.parametrize("language", ["ko", "en"])
def test_every_kind_of_condition_has_its_own_short_words(language):
    patch = engine.shipped_patch()
    with translation.override(language):
        texts = [condition_text(Condition(kind, 3, "Q1_CAST"), patch, "lee_sin") for kind in KINDS]
        names = [kind_name(kind) for kind in KINDS]
    assert len(set(texts)) == len(set(names)) == len(KINDS)
    for kind, text, name in zip(KINDS.values(), texts, names, strict=True):
        assert ("3" in text) == kind.takes_amount
        assert len(text) <= (16 if language == "ko" else 28)
        assert bool(re.search("[가-힣]", text + name)) == (language == "ko")


@pytest.mark.parametrize(
    ("handicap", "text"),
    [
        (Handicap("sealed", part="Q1_CAST"), "음파를 쓸 수 없다"),
        (Handicap("sealed", part="ALL_IN"), "올인을 쓸 수 없다"),
        (Handicap("wounded", 60), "체력 60%로 시작한다"),
        (Handicap("cs_behind", 4), "CS 4개를 내주고 시작한다"),
    ],
)
def test_a_handicap_is_announced_with_the_right_particle(handicap, text):
    assert handicap_text(handicap, engine.shipped_patch(), "lee_sin") == text


def test_the_front_page_leads_through_the_tutorial_and_then_offers_the_challenges(client, course):
    assert "/learn/first/start/" in page(client, "/")
    assert not User.objects.exists()
    clear(client, "first")
    assert "/learn/second/start/" in page(client, "/")
    assert "튜토리얼 이어하기" in page(client, "/")
    clear(client, "second")
    assert 'data-start="tutorial"' not in page(client, "/")
    assert "다음: &lt;farm&gt;" in page(client, "/")
    assert 'data-lead="first_match"' in page(client, "/")


def test_somebody_who_skips_the_tutorial_is_not_nagged(client, course):
    clear(client, "poke")
    assert 'data-start="tutorial"' not in page(client, "/")
    assert 'data-start="tutorial"' in page(client, "/learn/")


def test_starting_again_continues_the_attempt_unless_the_player_restarts(client, course):
    first = start(client, "farm").url
    play_turn()
    assert first not in page(client, "/")
    assert "data-restart" in page(client, "/learn/farm/")
    assert start(client, "farm").url == first
    assert start(client, "farm", restart="1").url != first
    assert Attempt.objects.filter(cleared=None).count() == 1


def test_a_boss_waits_for_the_rest_of_its_chapter(client, course):
    assert "2개 더 깨면" in page(client, "/learn/")
    assert start(client, "boss").url == "/learn/boss/"
    assert not User.objects.exists()
    clear(client, "farm")
    assert start(client, "boss").url == "/learn/boss/"
    clear(client, "poke")
    assert "농부 달구" in page(client, "/learn/boss/")
    assert "체력 60%로 시작한다" in page(client, "/learn/boss/")
    assert start(client, "boss").url.startswith("/m/")


def test_a_beaten_boss_stays_open_when_its_chapter_grows(client, course):
    clear(client, "farm", "poke", "boss")
    add_stage("new", 1, 2)
    assert start(client, "boss").url.startswith("/m/")


def test_a_hidden_stage_is_gone_and_bars_nothing(client, course):
    Challenge.objects.filter(key="poke").update(is_open=False)
    assert client.get("/learn/poke/").status_code == start(client, "poke").status_code == 404
    assert "poke" not in page(client, "/learn/")
    assert next_after(course["farm"]) == course["boss"]
    clear(client, "farm")
    assert start(client, "boss").url.startswith("/m/")


def test_the_next_stage_crosses_chapters_and_ends(course):
    assert next_after(course["second"]) == course["farm"]
    assert next_after(course["boss"]) is None


def test_stars_add_up_over_attempts_and_follow_their_condition_through_an_edit(client, course):
    clear(client, "farm", "farm")
    for attempt, star in zip(Attempt.objects.all(), (NO_POTION, NO_FLASH), strict=True):
        Attempt.objects.filter(pk=attempt.pk).update(stars=msgspec.to_builtins([star]))
    player = User.objects.get().pk
    assert course_of(player).steps[0].stars == [True, True]
    course["farm"].definition["terms"]["stars"] = [{"kind": "untouched"}, {"kind": "no_potion"}]
    course["farm"].save()
    assert course_of(player).steps[0].stars == [False, True]
    assert page(client, "/learn/").count("stage-star earned") == 1


def test_a_further_chapter_shows_and_an_empty_course_says_so(client, course):
    add_stage("extra", 7, 1)
    assert "챕터 7" in page(client, "/learn/")
    Challenge.objects.update(is_open=False)
    assert "열려 있는 도전 과제가 없습니다" in page(client, "/learn/")
    assert "data-offer" not in page(client, "/")


def test_progress_is_read_in_two_queries(client, course, django_assert_num_queries):
    clear(client, "first", "farm")
    player = User.objects.get().pk
    with django_assert_num_queries(2):
        progress = course_of(player)
        assert (progress.totals.cleared, progress.upcoming.challenge.words.title) == (1, "<poke>")


def test_a_guest_who_has_only_played_stages_is_not_swept(client, course):
    clear(client, "first")
    User.objects.update(date_joined=timezone.now() - timedelta(days=400))
    janitor.sweep()
    assert course_of(User.objects.get().pk).tutorial.totals.cleared == 1
