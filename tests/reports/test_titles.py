"""Reporting a party's title."""

import pytest

from accounts.guests import adopt_guest
from accounts.models import User
from matches.party import commands
from matches.party.models import Party
from tests.reports.steps import browser_of, page_of, report


@pytest.fixture
def party(troll):
    return commands.create(host=troll, terms=commands.Terms(title="<b>나쁜 제목"))


def page(party):
    return f"{party.get_absolute_url()}report/"


def test_it_is_a_report_of_its_writer_and_upholding_it_removes_the_title(party, troll, victim, desk):
    heir = commands.join(party_id=party.pk, player=User.objects.create_guest())
    commands.hand_over(party_id=party.pk, by=troll, member_id=heir.pk)
    commands.configure(party_id=party.pk, by=heir.player, terms=commands.Terms(title=party.title, best_of=3))
    assert page(party) in browser_of(None).get(party.get_absolute_url()).text

    filed = report(victim, page(party))
    assert filed.player == troll
    assert "&lt;b&gt;나쁜 제목" in desk.get(page_of(filed)).text
    desk.post(page_of(filed), {"uphold": ""})

    assert Party.objects.get().title == ""
    assert browser_of(victim).get(page(party)).url == party.get_absolute_url()


def test_a_later_title_is_another_report_and_outlives_the_first(party, troll, victim, desk):
    first = report(victim, page(party))
    commands.configure(party_id=party.pk, by=troll, terms=commands.Terms(title="새 제목"))

    assert report(victim, page(party)) != first
    desk.post(page_of(first), {"uphold": ""})
    assert Party.objects.get().title == "새 제목"


def test_a_title_follows_its_writer_into_an_account_and_goes_with_that(troll):
    commands.create(host=(guest := User.objects.create_guest()), terms=commands.Terms(title="제목"))

    adopt_guest(guest=guest, user=troll)
    assert Party.objects.values_list("title", "titled_by").get() == ("제목", troll.pk)
    troll.delete()
    assert Party.objects.get().title == ""
