import os
from datetime import timedelta
from functools import partial

import msgspec
import pytest
from asgiref.sync import async_to_sync
from channels.db import database_sync_to_async
from django.db.models.functions import Now
from django.urls import reverse

from accounts.models import User
from engine.lab import modifiers
from engine.lab.comparison import plan
from engine.lab.comparison.plan import BUDGETS, Budget
from engine.lab.comparison.run import Comparison
from engine.lab.health import TARGETS
from matches.balance import draft
from matches.balance.models import Edit, Simulation
from matches.balance.simulation import runner, words
from matches.balance.tables import Format, Item, Modifier
from matches.core.models import Patch
from matches.runtime.pools import Pool
from tests.balance.publishing_steps import conflicts_in

pytestmark = pytest.mark.django_db(transaction=True)
PAGE, START = reverse("balance:simulate"), reverse("balance:start_simulation")


@pytest.fixture
def after_step(monkeypatch):
    """Small runs in this process, a trial at a step. Each step ends with the next event in this list."""
    events, play = [], Comparison.play

    async def run(_pool, job):
        result = job()
        if events:
            await database_sync_to_async(events.pop(0))()
        return result

    monkeypatch.setitem(BUDGETS, "first", Budget("normal", 4, 0, {}, seconds=1000))
    monkeypatch.setattr(Comparison, "play", lambda comparison, _seconds: play(comparison, 0))
    monkeypatch.setattr(Pool, "run", run)
    return events


def work():
    async_to_sync(runner.simulations.work_through)()
    return Simulation.objects.first()


def edit(table, key, **values):
    with draft.editing(None, Edit.Way.FORM):
        table.objects.filter(key=key).update(**values)


def trials(run):
    return msgspec.json.decode(run.report)["trials"]


def test_a_run_draws_both_patches_and_says_when_the_draft_has_moved_on(designer, after_step):
    edit(Format, "brawl", turn_limit=2)

    waiting = designer.post(
        START, {"depth": "first", "format": designer.get(PAGE).context["chosen"]}, follow=True
    ).text
    run = work()
    done = designer.get(PAGE)
    edit(Item, "boots", price=1)

    assert 'data-simulation-status="running"' in waiting
    assert 'data-simulation-status="done"' in done.text
    (length,) = (chart for chart in done.context["charts"] if chart.id == "length")
    assert length.rows[0].bars["draft"].text == "2.0" != length.rows[0].bars["live"].text
    assert "Turns in reach with no safe choice" in done.context["unmeasured"]
    assert "Draws and turn limits" in done.context["missed"]
    assert "Target: at least 35%" in done.text
    assert "data-stale" not in done.text
    assert 'data-stale="draft"' in designer.get(PAGE).text
    assert designer.get(reverse("balance:simulation_progress", args=[run.pk]))["HX-Refresh"] == "true"


def test_a_search_changes_the_draft_only_when_accepted_and_asks_about_later_edits(
    designer, after_step, monkeypatch
):
    monkeypatch.setattr(modifiers, "Budget", partial(modifiers.Budget, "normal", 1))
    monkeypatch.setattr(
        modifiers, "score", lambda *job: (1 + (job[-1][0] == "zed") - (job[-1][1] == "zed")) / 2
    )
    monkeypatch.setattr(plan, "MODIFIERS_CHECK", Budget("normal", 0, 2, {}, seconds=1000))
    zed = Modifier.objects.filter(champion="zed", format="brawl")
    edit(Format, "brawl", turn_limit=3)
    with draft.editing(None, Edit.Way.FORM):
        Modifier.objects.update_or_create(
            champion_id="zed", format_id="brawl", defaults={"damage_dealt": 1, "damage_taken": 1}
        )
    before = draft.fingerprint(draft.read())

    designer.post(START, {"depth": "modifiers", "format": "brawl"})
    accept = reverse("balance:accept_modifiers", args=[Simulation.objects.get().pk])
    assert designer.post(accept).status_code == 404
    after_step += [*[lambda: None] * 5, lambda: runner.cancel(Simulation.objects.get().pk)]
    work()
    page = designer.get(PAGE)
    lines = {line.champion: line for line in page.context["lines"]}
    assert lines["Zed"].shares == [("100%", "92%"), ("100%", "109%")]
    assert any(line.won for line in lines.values())
    assert draft.fingerprint(draft.read()) == before

    with draft.editing(None, Edit.Way.FORM):
        zed.update(damage_dealt=1.2)
    asked = designer.post(accept, follow=True).text
    assert list(zed.values_list("damage_dealt", "damage_taken")) == [(1.2, 1)]
    designer.post(accept, dict.fromkeys(conflicts_in(asked), "incoming"))
    assert list(zed.values_list("damage_dealt", "damage_taken")) == [(0.92, 1.09)]
    assert "data-accept" not in designer.get(PAGE).text


def test_cancelling_stops_the_work_and_keeps_what_was_found(designer, after_step):
    designer.post(START, {"depth": "first"})
    number = Simulation.objects.get().pk
    polled = []
    after_step += [
        lambda: None,
        lambda: None,
        lambda: polled.append(designer.get(reverse("balance:simulation_progress", args=[number])).text),
        lambda: designer.post(reverse("balance:cancel_simulation", args=[number])),
    ]

    run = work()

    assert (run.status, trials(run)) == ("cancelled", 3)
    assert "partial results" in polled[0]
    assert "Mean turns" in designer.get(PAGE).text


def test_a_run_is_left_to_its_process_until_that_is_dead_and_then_goes_on(designer, after_step):
    designer.post(START, {"depth": "first"})
    after_step += [lambda: None, lambda: Simulation.objects.update(claimed_at=Now())]

    taken_over, left_alone = work(), work()
    Simulation.objects.update(claimed_at=Now() - timedelta(minutes=1))
    after_step += [lambda: None, lambda: runner.cancel(taken_over.pk)]

    assert (trials(taken_over), trials(left_alone), trials(work())) == (1, 1, 2)


def test_only_one_runs_at_a_time_and_never_a_draft_with_errors(designer):
    designer.post(START, {"depth": "first"})
    second = designer.post(START, {"depth": "long"}, follow=True).text
    runner.cancel(Simulation.objects.get().pk)
    edit(Format, "quick", start_level=99)
    broken = designer.post(START, {"depth": "first"}, follow=True).text

    assert "already running" in second
    assert "The draft has errors" in broken
    assert designer.post(START, {"depth": "deep"}).status_code == 400
    edit(Format, "quick", start_level=3)
    assert "Choose one of" in designer.post(START, {"depth": "modifiers", "format": "gone"}, follow=True).text
    assert Simulation.objects.count() == 1


def test_staff_who_are_not_designers_cannot_simulate(client):
    client.force_login(User.objects.create_user("moderator", is_staff=True))

    assert (client.get(PAGE).status_code, client.post(START, {"depth": "first"}).status_code) == (403, 403)


def test_a_patch_that_cannot_be_played_fails_with_the_cause(designer, after_step):
    designer.post(START, {"depth": "first"})
    Simulation.objects.update(draft=Patch.objects.create(digest="empty", data="{}"))

    work()
    page = designer.get(PAGE).text

    assert 'data-simulation-status="failed"' in page
    assert "BalanceError" in page


def test_a_worker_that_keeps_dying_fails_the_run(designer, monkeypatch):
    monkeypatch.setattr(runner, "partial", lambda *_: partial(os._exit, 1))
    designer.post(START, {"depth": "first"})

    assert work().status == "failed"


def test_every_health_target_has_a_name():
    assert set(words.TARGET_NAMES) == set(TARGETS)


def test_the_page_names_changed_items_that_no_bot_would_buy(designer):
    edit(Item, "long_sword", price=340)
    tested = designer.get(PAGE).text
    edit(Item, "ruby_crystal", price=100)

    assert "Not tested" not in tested
    assert "Not tested: Ruby Crystal (Standard, Quick" in designer.get(PAGE).text
