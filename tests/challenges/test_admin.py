import json
import re
from typing import get_args

import pytest
from django.test import Client
from django.utils import translation

from accounts.models import User
from engine.challenges.faults import Code
from matches.challenges import patches
from matches.challenges.admin.form import ChallengeForm
from matches.challenges.admin.reasons import REASONS
from matches.challenges.models import Attempt, Challenge
from matches.challenges.shipped import adopt_shipped_course, is_as_shipped
from tests.balance.conftest import designer  # noqa: F401
from tests.balance.publishing_steps import publish, set_q_damage
from tests.challenges.designing import POSITION, WORDS, damage, patch_of, poke, run_searches, stored

HOME = "/admin/challenges/challenge/"
NEW = {
    "key": "poke",
    "chapter": 1,
    "place": 9,
    "is_open": "on",
    "turn_limit": 2,
    "menu": "Q1_CAST, WAIT",
    "goal_kind": "land",
    "goal_amount": 1,
    "goal_id": "Q1_CAST",
    "scenario": json.dumps(POSITION),
    "bot": "habit:WAIT",
    "seed": 0,
    **{f"{name}_{language}": text for name, text in WORDS.items() for language in ("ko", "en")},
}


def shown(challenge):
    """What its page would send back untouched."""
    return sent_by(ChallengeForm(instance=challenge))


def sent_by(form):
    sent = {}
    for field in form:
        widget = field.field.widget.get_context(field.name, field.value(), {})["widget"]
        for box in widget.get("subwidgets", [widget]):
            value = box["value"][0] if isinstance(box["value"], list) and box["value"] else box["value"]
            sent[box["name"]] = value or ""
    return sent | {"is_open": form["is_open"].value()}


def save(client, url, data):
    """As the page does: if the stage waits for a search, it is sent again after that."""
    response = client.post(url, data)
    if "data-searching" in response.text:
        assert 'data-ask-before-leaving="unsaved"' in response.text
        assert "errornote" not in response.text
        status = f"{HOME}searches/{response.context['search'].pk}/"
        assert "HX-Trigger" not in client.get(status)
        run_searches()
        assert client.get(status)["HX-Trigger"] == "searched"
        response = client.post(url, data)
    return response


def test_a_designer_saves_a_stage_reads_its_winning_line_and_plays_it(designer):  # noqa: F811
    response = save(designer, HOME + "add/", NEW | {"star_2_kind": "within", "star_2_amount": 1})

    assert response.status_code == 302
    challenge = Challenge.objects.get()
    assert [step.choice for step in challenge.proven_lines[0]] == ["Q1_CAST"]
    page = designer.get(f"{HOME}{challenge.pk}/change/").text
    assert "<code>Q1_CAST</code>" in page
    assert "★ Within 1 turn" in page

    Challenge.objects.update(is_open=False)
    played = designer.post(f"{HOME}{challenge.pk}/play/", follow=True)
    assert 'data-choice="Q1_CAST"' in played.text


@pytest.mark.parametrize(
    ("typed", "field", "reason"),
    [
        ({"star_1_kind": "flash_dodge", "star_2_kind": "no_flash", "menu": ""}, "star_2", "exclusive"),
        (
            {"star_2_kind": "flash_dodge", "scenario": '{"blue": {"spells": ["heal", "ignite"]}}'},
            "star_2",
            "needs Flash",
        ),
        ({"goal_kind": "win_by_tower", "menu": ""}, "goal", "The tower is out of reach"),
        ({"goal_kind": "damage", "goal_amount": 300}, "goal", "search is bounded"),
        ({"star_2_kind": "damage", "star_2_amount": 300}, "star_2", "search is bounded"),
        ({"star_1_kind": "untouched"}, "star_1", "would be free"),
        ({"star_1_kind": "health_above", "star_1_amount": 50}, "star_1", "would be free"),
        ({"star_1_kind": "no_tower_shot"}, "star_1", "would be free"),
        ({"star_1_kind": "damage", "star_1_amount": 5}, "star_1", "would be free"),
        ({"goal_amount": ""}, "goal", "Enter an amount"),
        ({"scenario": '{"blue": }'}, "scenario", "line 1"),
        ({"scenario": '{"blue": {"level": 99}}'}, "scenario", "level"),
        ({"bot": "clever"}, "bot", "There is no bot"),
        ({"script": "-\nDANCE"}, "script", "DANCE is not a choice"),
    ],
)
def test_a_refusal_is_at_its_field_and_keeps_what_was_typed(designer, typed, field, reason):  # noqa: F811
    response = save(designer, HOME + "add/", NEW | typed | {"lesson_en": "<b>Mine</b>"})

    assert reason in " ".join(response.context["adminform"].form.errors[field])
    assert "&lt;b&gt;Mine&lt;/b&gt;" in response.text
    assert not Challenge.objects.exists()


def test_a_scenarios_errors_are_in_korean(designer):  # noqa: F811
    red = [
        '"level": 99', '"level": 0', '"level": "high"', '"colour": 1', '"champion": "teemo"', '"hp": 9999',
        '"spells": ["flash"]', '"skills": {"R": 1}', '"skills": {"Q": 1, "W": 1}', '"at": [1]',
        '"items": ["boots", "boots"]', '"starter": "long_sword", "items": []', '"cs": 1,', '"cs" 1', "cs: 1",
        '"cs": 1 "gold": 1',
    ]  # fmt: skip
    scenarios = [f'{{"red": {{{each}}}}}' for each in red] + [
        "{", "[]", "{} x", '{"red": }', '{"minions": "many"}', '{"turns": [["R_CAST", "WAIT"]]}',
        '{"turns": [[{"learn": ["Q"]}, null]]}', '{"turns": [[{"choice": null, "buy": ["boots"]}, null]]}',
        '{"turns": [[{"choice": null, "learn": ["R"]}, null]]}', '{"turns": [["WAIT"]]}',
        '{"format": "brawl", "red": {"items": ["x"]}}',
    ]  # fmt: skip

    for scenario in scenarios:
        with translation.override("ko"):
            (error,) = ChallengeForm(NEW | {"scenario": scenario}).errors["scenario"]
        assert not re.search("[a-z]+ [a-z]+", error), error


def test_every_fault_has_words():
    assert set(REASONS) == set(get_args(Code))


def test_a_broken_stage_can_be_reworded_where_it_is_and_moves_once_mended(designer):  # noqa: F811
    challenge = stored("poke", poke(damage(45)))
    set_q_damage(5)
    live, page = publish().patch_id, f"{HOME}{challenge.pk}/change/"
    assert "Not proven on the live patch. Goal: Deal 45 damage" in designer.get(page).text

    save(designer, page, shown(challenge) | {"title_en": "Jab"})
    challenge.refresh_from_db()
    assert (challenge.words_in("en").title, challenge.patch_id == live) == ("Jab", False)

    save(designer, page, shown(challenge) | {"goal_amount": 3})
    challenge.refresh_from_db()
    assert challenge.patch_id == live


def test_shipped_stages_can_be_hidden_unchanged_but_not_deleted(designer):  # noqa: F811
    adopt_shipped_course()
    assert Challenge.objects.exists()

    for challenge in Challenge.objects.all():
        response = designer.post(f"{HOME}{challenge.pk}/change/", shown(challenge) | {"is_open": False})
        assert response.status_code == 302, response.context["errors"]
    adopt_shipped_course()

    assert all(is_as_shipped(each) and not each.is_open for each in Challenge.objects.all())
    assert designer.post(f"{HOME}{challenge.pk}/delete/", {"post": "yes"}).status_code == 403


def test_the_matrix_names_each_relation_and_is_for_designers_only(designer):  # noqa: F811
    page = designer.get(HOME + "matrix/").text
    for name in ("Exclusive", "Hard together", "Neutral", "Synergistic"):
        assert f'aria-label="{name}"' in page
    assert "Without Flash" in page
    assert HOME in designer.get("/admin/balance/").text

    other = Client()
    other.force_login(User.objects.create_user("Moderator", is_staff=True))
    for url in ("", "add/", "matrix/", "1/play/", f"trials/{patches.live_digest()}/"):
        assert other.post(HOME + url).status_code == 403


def test_two_designers_who_change_different_fields_both_keep_their_changes(designer):  # noqa: F811
    challenge = stored("poke", poke())
    page, opened = f"{HOME}{challenge.pk}/change/", shown(challenge)

    save(designer, page, opened | {"title_en": "Jab", "goal_kind": "damage", "goal_amount": 9, "is_open": ""})
    save(designer, page, opened | {"lesson_en": "Mine.", "turn_limit": 2})

    challenge.refresh_from_db()
    words, terms = challenge.words_in("en"), challenge.stage.terms
    assert (words.title, words.lesson, challenge.is_open) == ("Jab", "Mine.", False)
    assert (terms.goal.amount, terms.turn_limit) == (9, 2)


def test_a_conflict_names_a_goal_as_the_form_does(designer):  # noqa: F811
    challenge = stored("poke", poke())
    page, opened = f"{HOME}{challenge.pk}/change/", shown(challenge)
    save(designer, page, opened | {"goal_kind": "damage", "goal_amount": 9})

    form = save(designer, page, opened | {"goal_kind": "damage", "goal_amount": 8}).context["adminform"].form

    assert f"“{form.fields['goal'].kinds['damage']} 9”" in form.errors["goal"][0]


def test_the_page_that_deletes_a_stage_is_in_plain_korean(admin_client):
    page = admin_client.get(f"{HOME}{stored('poke', poke()).pk}/delete/").text

    assert "삭제할까요?" in page
    assert not any(stock in page for stock in ("을/를", "오브젝트", "돌려주세요"))


def test_a_field_that_both_changed_is_shown_and_saved_only_at_the_second_press(designer):  # noqa: F811
    challenge = stored("poke", poke())
    page, opened = f"{HOME}{challenge.pk}/change/", shown(challenge)
    save(designer, page, opened | {"title_en": "Jab", "goal_kind": "damage", "goal_amount": 9})

    refused = save(designer, page, opened | {"title_en": "Hook"})
    form = refused.context["adminform"].form
    assert list(form.errors) == ["title_en"]
    assert "“Jab”" in form.errors["title_en"][0]
    assert 'data-ask-before-leaving="unsaved"' in refused.text
    assert Challenge.objects.get().words_in("en").title == "Jab"

    save(designer, page, sent_by(form))
    challenge.refresh_from_db()
    assert (challenge.words_in("en").title, challenge.stage.terms.goal.amount) == ("Hook", 9)


def test_deleting_a_stage_says_whose_progress_goes_with_it(designer):  # noqa: F811
    challenge = stored("poke", poke())
    designer.post(f"{HOME}{challenge.pk}/play/")
    Attempt.objects.update(cleared=True)

    page = designer.get(f"{HOME}{challenge.pk}/delete/").text

    assert "clear and stars at this stage are deleted" in page
    assert "Players who lose their progress: 1" in page


def test_a_tutorial_stage_that_a_patch_makes_false_waits_until_its_words_are_checked(designer):  # noqa: F811
    adopt_shipped_course()
    set_q_damage(5)  # It no longer kills, though the stage can still be cleared.
    assert "Its words may be false: “Press → Press”" in designer.get("/admin/balance/publish/").text
    live, challenge = publish().patch_id, Challenge.objects.get(key="hide-from-q")
    page = f"{HOME}{challenge.pk}/change/"
    assert patch_of("last-hit") == live != challenge.patch_id
    assert f'name="words_checked" value="{live}"' in designer.get(page).text

    save(designer, page, shown(challenge) | {"title_en": "Hiding"})
    assert patch_of("hide-from-q") != live

    save(designer, page, shown(Challenge.objects.get(key="hide-from-q")) | {"words_checked": live})
    assert patch_of("hide-from-q") == live
