import re

import pytest
from django.db import IntegrityError
from django.urls import reverse

from accounts.models import User
from engine.checks import loaded
from matches import service as matches
from matches.balance import draft
from matches.balance.publishing import service
from matches.balance.publishing.service import PublishError, unpublished
from matches.balance.tables import Format, General, Item, Skill, SkillAmount, Spell, document_of
from matches.core.models import Match
from matches.core.patches import current_patch, pin, pinned
from matches.core.releases import Release
from matches.core.turns import Surrender
from tests.balance.publishing_steps import (
    Q_DAMAGE,
    conflicts_in,
    delete,
    edit,
    publish,
    q_damage,
    set_q_damage,
)
from tests.matches.steps import at_once, begin

pytestmark = pytest.mark.django_db
PUBLISH = "/admin/balance/publish/"


def submit(client, page, **fields):
    hidden = dict(re.findall(r'type="hidden" name="(seen|over)" value="(\w+)"', page.text))
    return client.post(page.request["PATH_INFO"], hidden | fields)


def roll_back(designer, number, fate):
    return submit(designer, designer.get(reverse("balance:roll_back", args=[number])), draft=fate)


def pair(game_format="quick"):
    blue, red = (User.objects.create_user(name) for name in ("파랑", "빨강"))
    return matches.seat_pair(blue=blue, red=red, game_format=game_format, rated=False)


def test_a_designer_sees_the_diff_and_publishes_it(designer, django_assert_num_queries):
    set_q_damage(71)
    page = designer.get(PUBLISH)
    assert "71 / 80" in page.text
    assert q_damage(current_patch()) == 55

    assert submit(designer, page, reason="Too weak").url == reverse("balance:releases")

    release = Release.objects.first()
    assert (release.number, release.by, release.reason) == (2, designer.user, "Too weak")
    assert q_damage(current_patch()) == 71
    with django_assert_num_queries(1):
        current_patch()
    with pytest.raises(IntegrityError):
        release.save()


def test_nothing_is_published_without_changes_or_with_errors():
    with pytest.raises(PublishError):
        publish()
    edit(Skill, {"key": "lee_sin.Q"}, cooldown=[1, 2])
    with pytest.raises(PublishError):
        publish()
    assert not Release.objects.filter(automatic=False).exists()


def test_an_unseen_edit_is_shown_before_it_is_published_and_the_notes_are_kept(designer):
    set_q_damage(71)
    page = designer.get(PUBLISH)
    set_q_damage(72)

    page = submit(designer, page, feel="Snappier")

    assert all(text in page.text for text in ("has changed since you looked", "72 / 80", "Snappier"))
    assert q_damage(current_patch()) == 55
    submit(designer, page)
    assert q_damage(current_patch()) == 72


@pytest.mark.django_db(transaction=True)
def test_two_people_publishing_at_once_make_one_patch():
    set_q_damage(71)
    refusals = []

    def try_to_publish():
        try:
            publish()
        except PublishError as error:
            refusals.append(error)

    assert at_once(try_to_publish, try_to_publish) == ["done", "done"]
    assert (len(refusals), [each.number for each in Release.objects.all()]) == (1, [2, 1])


@pytest.mark.parametrize(
    "path", [PUBLISH, "/admin/balance/releases/", "/admin/balance/releases/1/roll-back/"]
)
def test_other_staff_may_not_publish(client, path):
    client.force_login(User.objects.create_user("직원", is_staff=True))
    assert client.post(path).status_code == 403


@pytest.mark.parametrize(("fate", "in_draft"), [("follow", 55), ("stay", 71)])
def test_a_rollback_is_a_new_number_and_loses_no_unpublished_edit(designer, fate, in_draft):
    set_q_damage(71)
    publish()
    edit(Item, {"key": "boots"}, price=333)

    roll_back(designer, 1, fate)

    live, drafted = Release.objects.first(), draft.check().patch
    assert (live.number, live.restores.number, live.patch) == (3, 1, live.restores.patch)
    assert (q_damage(current_patch()), current_patch().balance.items["boots"].price) == (55, 300)
    assert (q_damage(drafted), drafted.balance.items["boots"].price) == (in_draft, 333)
    assert "Patch 3 = Patch 1" in designer.get(reverse("public_matches"), {"sort": "newest"}).text


def test_a_rollback_takes_back_one_rank_and_keeps_the_edit_of_another(designer):
    set_q_damage(2500)
    publish()
    edit(SkillAmount, Q_DAMAGE, base=[2500, 80, 105, 130, 200])

    roll_back(designer, 1, "follow")

    assert SkillAmount.objects.get(**Q_DAMAGE).base == [55, 80, 105, 130, 200]


@pytest.mark.parametrize(("side", "drafted"), [("draft", 2400), ("incoming", 55)])
def test_a_rollback_waits_for_its_conflict_to_be_decided(designer, side, drafted):
    set_q_damage(2500)
    publish()
    set_q_damage(2400)

    asked = roll_back(designer, 1, "follow")
    assert q_damage(current_patch()) == 2500
    submit(designer, asked, draft="follow", **dict.fromkeys(conflicts_in(asked.text), side))

    assert (q_damage(current_patch()), q_damage(draft.check().patch)) == (55, drafted)


def test_a_rollback_brings_back_what_was_deleted(designer):
    delete(Item, "bramble_vest")
    publish()
    roll_back(designer, 1, "follow")
    assert "bramble_vest" in current_patch().items
    assert not unpublished(draft.read())


def test_a_rollback_stops_if_a_patch_was_published_meanwhile_or_would_change_nothing(designer):
    set_q_damage(71)
    publish()
    page = designer.get(reverse("balance:roll_back", args=[1]))
    set_q_damage(72)
    publish()

    assert "Patch 3 was published in the meantime" in submit(designer, page, draft="follow").text
    assert "already has these numbers" in roll_back(designer, 3, "follow").text
    assert Release.objects.count() == 3


def test_a_room_begins_on_the_patch_that_is_live_by_then():
    room = pair()
    set_q_damage(71)
    publish()
    assert q_damage(pinned(begin(room).patch_id)) == 71


@pytest.mark.parametrize("gone", [(Format, "quick"), (Spell, "ignite")])
def test_a_room_that_the_new_patch_forbids_begins_on_its_own(gone):
    room = pair()
    edit(General, {}, default_spells=["flash", "heal"])
    delete(*gone)
    publish()
    assert (begin(room).status, room.patch) == ("playing", Release.objects.last().patch)


def test_a_rematch_takes_the_live_patch_even_if_its_format_is_gone():
    match = begin(pair())
    delete(Format, "quick")
    release = publish()
    matches.carry_out(match.pk, Surrender("red"))
    for side in ("blue", "red"):
        play = matches.offer_rematch(match_id=match.pk, side=side)
    rematch = begin(Match.objects.get(code=play.rematch))
    assert (rematch.format, rematch.patch) == ("brawl", release.patch)


def test_a_rollback_shows_the_errors_of_its_patch_and_is_still_possible(designer):
    document = document_of(draft.read())
    document["spells"]["flash"]["range"] = 0
    with draft.locked():
        old = service.release_next(pin(loaded(document)))
    publish()

    assert "could never be used" in designer.get(reverse("balance:roll_back", args=[old.number])).text
    roll_back(designer, old.number, "follow")
    assert current_patch().balance.spells["flash"].range == 0
