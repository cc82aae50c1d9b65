from importlib import import_module

import pytest
from django.apps import apps
from msgspec.structs import replace

from engine.bots import Decision
from engine.challenges.course import Entry, Words
from matches.balance.publishing import service
from matches.challenges import shipped
from matches.challenges.models import Challenge
from matches.core.models import Patch
from matches.core.releases import Release
from tests.balance.conftest import designer  # noqa: F401
from tests.balance.publishing_steps import publish, set_q_damage
from tests.challenges.designing import WORDS, damage, lines_of, patch_of, poke, run_searches, stored

pytestmark = pytest.mark.django_db


def after_searching(client, url):
    """The page's section, once it has asked for all that it waits for."""
    digest = client.get(url).context["proofs"].digest
    run_searches()
    return client.get(f"/admin/challenges/challenge/trials/{digest}/").text


@pytest.fixture
def stages():
    """A weak Q spares the first, needs a longer line in the second, and costs the third its star."""
    stored("holds", poke())
    stored("longer", poke(damage(45), turn_limit=2, menu=("Q1_CAST", "Q2_CAST")))
    stored("breaks", poke(stars=[damage(45)]))
    set_q_damage(5)
    return service.live_release()


def test_the_publish_page_says_which_star_would_break_and_that_stage_stays_behind(designer, stages):  # noqa: F811
    assert "proven: 1 of 3" in designer.get("/admin/balance/publish/").text
    section = after_searching(designer, "/admin/balance/publish/")

    assert "proven: 2 of 3" in section
    assert 'data-broken="breaks"' in section
    assert "Star: Deal 45 damage" in section
    assert patch_of("longer") == stages.patch_id

    live = publish().patch_id

    assert [patch_of(key) for key in ("holds", "longer", "breaks")] == [live, live, stages.patch_id]
    assert len(Challenge.objects.get(key="longer").proven_lines[0]) == 2
    assert "⚠ Patch 1" in designer.get("/admin/challenges/challenge/").text


def test_any_number_of_visits_ask_for_one_search_a_stage_and_wait_for_none(designer, stages):  # noqa: F811
    for _ in range(2):
        assert 'data-proofs="searching"' in designer.get("/admin/balance/publish/").text
    publish()
    for url in ("balance/releases/", "challenges/challenge/"):
        assert 'data-proofs="searching"' in designer.get(f"/admin/{url}").text

    assert run_searches() == 2
    assert 'data-proofs="broken"' in designer.get("/admin/balance/releases/").text
    assert run_searches() == 0


def test_a_search_that_publishing_did_not_wait_for_is_made_after_it(designer, stages):  # noqa: F811
    live = publish().patch_id
    assert patch_of("longer") == stages.patch_id

    after_searching(designer, "/admin/balance/releases/")

    assert patch_of("longer") == live


def test_a_roll_back_is_checked_too_and_takes_the_stages_along(designer, stages):  # noqa: F811
    publish()
    assert "proven: 3 of 3" in designer.get("/admin/balance/releases/1/roll-back/").text

    service.roll_back(to=Release.objects.get(number=1), by=None, notes=service.Notes(), draft_follows=True)

    assert patch_of("holds") == stages.patch_id


@pytest.fixture
def upgrade(monkeypatch):
    """Starts a version that ships these stages."""

    def start(**stages):
        entry = Entry(1, 1, poke(), {"ko": Words(**WORDS), "en": Words(**WORDS)})
        monkeypatch.setattr(
            shipped, "shipped_course", lambda: {k: replace(entry, stage=v) for k, v in stages.items()}
        )
        monkeypatch.setattr(shipped, "shipped_lines", lambda: {k: lines_of(v) for k, v in stages.items()})
        shipped.adopt_shipped_course()
        return {each.key: each for each in Challenge.objects.all()}

    return start


def test_an_upgrade_changes_only_the_stages_that_nobody_edited(upgrade):
    upgrade(plain=poke(), edited=poke(), withdrawn=poke())
    Challenge.objects.filter(key="edited").update(place=7)

    now = upgrade(plain=poke(turn_limit=2), edited=poke(turn_limit=2), new=poke())

    assert {key: (each.stage.terms.turn_limit, each.is_open) for key, each in now.items()} == {
        "plain": (2, True),
        "edited": (1, True),
        "withdrawn": (1, False),
        "new": (1, True),
    }


def test_a_new_stage_takes_the_live_patch_only_if_its_lines_hold_there(upgrade):
    set_q_damage(5)
    live = publish().patch_id

    now = upgrade(holds=poke(), breaks=poke(damage(45)))

    assert now["holds"].patch_id == live != now["breaks"].patch_id


def test_lines_that_new_rules_broke_are_replaced_or_else_their_stage_is_hidden(upgrade):
    upgrade(plain=poke())
    stored("own", poke())
    Challenge.objects.update(lines=[[{"choice": "WAIT"}]])

    now = upgrade(plain=poke())

    assert now["plain"].proven_lines == ((Decision("Q1_CAST"),),)
    assert (now["plain"].is_open, now["own"].is_open) == (True, False)


def test_a_patch_that_the_rules_cannot_play_any_more_stops_neither_the_start_nor_the_admin(designer, upgrade):  # noqa: F811
    own = stored("own", poke(damage(45)))
    set_q_damage(5)
    publish()
    Challenge.objects.update(patch=Patch.objects.create(digest="ancient", data='{"champions": 3}'))

    assert not upgrade()["own"].is_open
    for url in ("", f"{own.pk}/change/"):
        assert "Not proven" in designer.get(f"/admin/challenges/challenge/{url}").text


def test_an_upgrade_takes_a_tutorial_stage_back_from_a_patch_that_made_its_words_false():
    shipped.adopt_shipped_course()
    set_q_damage(5)
    live = publish().patch_id
    Challenge.objects.filter(key="hide-from-q").update(patch=live)  # As the first release did.

    import_module("matches.challenges.migrations.0004_recheck_the_tutorial").drop_lines(apps, None)
    shipped.adopt_shipped_course()

    assert patch_of("hide-from-q") != live == patch_of("last-hit")
    assert all(each.is_open and each.lines for each in Challenge.objects.all())
