import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Block, User
from matches import service
from matches.chat.access import PartyPeople, party_people
from matches.core.models import Seat
from matches.core.parties import party_of
from matches.core.refusals import RefusedError
from matches.party import commands, upkeep
from matches.party.models import Party
from matches.party.state import read_party
from tests.matches.steps import at_once
from tests.party.steps import direct, result


def refusal(action, *arguments, **fields):
    with pytest.raises(RefusedError) as refused:
        action(*arguments, **fields)
    assert refused.value.message
    return refused.value.reason


def test_only_the_host_gives_orders(evening):
    night = evening(3, system="swiss")
    before, (pairing,) = night.state, night.live
    orders = {
        commands.configure: {"terms": commands.Terms()},
        commands.begin: {},
        commands.remove: {"member_id": pairing.blue},
        commands.hand_over: {"member_id": pairing.blue},
        commands.settle: {"pairing_id": pairing.id, "winner_id": pairing.blue},
        commands.finish: {},
        commands.cancel: {},
    }
    for command, fields in orders.items():
        assert refusal(night.order, command, by=night.players[1], **fields) == "party_not_host"
    other = evening(2, system="swiss")
    for command in (commands.remove, commands.hand_over, commands.settle):
        assert refusal(other.order, command, **orders[command]) == "party_not_member"
    assert (night.state.party.revision, night.state.pairings) == (before.party.revision, before.pairings)


@pytest.mark.parametrize(
    "terms",
    [{"system": "ladder"}, {"format": "aram"}, {"turn_seconds": 1}, {"best_of": 2}, {"title": "가" * 41}],
)
def test_terms_that_are_not_on_offer_are_refused(evening, terms):
    night = evening(begun=False)
    assert refusal(night.order, commands.configure, terms=commands.Terms(**terms)) == "party_bad_terms"


def test_a_host_may_only_run_it_and_terms_are_fixed_by_the_start(evening):
    night = evening(begun=False)
    night.leave(night.host)
    assert refusal(night.order, commands.begin) == "party_too_few"
    night.leave(night.players[1])
    assert len(night.state.members) == 1
    night.join(), night.join()
    night.order(commands.configure, terms=commands.Terms("winner_stays", "quick", length=3))
    night.order(commands.begin)
    assert refusal(night.order, commands.begin) == "party_begun"
    assert refusal(night.order, commands.configure, terms=commands.Terms()) == "party_begun"
    state = night.play_out()
    assert [each.wins for each in state.standings] == [3, 0]
    assert refusal(night.join) == "party_over"


def test_it_holds_64_and_is_read_in_the_same_few_queries(evening):
    night = evening(64, begun=False)
    assert night.join(night.players[5]) == night.member(night.players[5])
    assert refusal(night.join) == "party_full"
    night.order(commands.begin)
    with CaptureQueriesContext(connection) as queries:
        state = read_party(night.party.code)
        assert len({each.player.display_name for each in state.entrants}) == len(state.standings) == 64
        assert [len(each) for each in state.rounds] == [32, 16, 8, 4, 2, 1]
    assert len(queries) <= 4


def test_those_whom_the_host_has_blocked_or_removed_stay_out(evening):
    night, blocked = evening(3, begun=False), User.objects.create_guest()
    host, removed, friend = night.players
    Block.objects.create(blocker=host, blocked=blocked)
    night.order(commands.remove, member_id=night.member(removed).pk)
    night.leave(removed)
    assert (refusal(night.join, blocked), refusal(night.join, removed)) == ("party_shut_out", "party_removed")
    assert refusal(night.order, commands.remove, member_id=night.member(host).pk) == "party_not_removable"
    assert party_people(night.party.code) == PartyPeople(
        frozenset({host.pk, friend.pk}), frozenset({removed.pk}), is_over=False, host=host.pk
    )
    assert [party_of(night.party.code, each.pk).is_member for each in night.players] == [True, False, True]
    assert party_people("nothing") is party_of("nothing", host.pk) is None


@pytest.mark.parametrize("system", ["round_robin", "swiss", "winner_stays"])
def test_a_latecomer_gets_to_play(evening, system):
    night = evening(3, system=system)
    late = night.join()
    assert any(late.pk in {each.blue, each.red} and each.codes for each in night.play_out().pairings)


def test_a_knockout_takes_no_latecomer_and_no_loser_back(evening):
    night = evening(4)
    first, second = night.live
    assert refusal(night.join) == "party_begun"
    night.play(first)
    for member_id in (first.blue, first.red):
        night.leave(night.player(member_id))
    assert refusal(night.join, night.player(first.red)) == "party_eliminated"
    night.join(night.player(first.blue))
    night.play(second)
    direct()
    night.leave(night.player(second.blue))
    assert (night.state.pairings[-1].outcome, night.state.winner.pk) == ("walkover", first.blue)


@pytest.mark.parametrize("has_begun", [False, True])
def test_a_removal_forfeits_the_match_in_hand_and_frees_both(evening, has_begun):
    night = evening(4, best_of=3)
    host_id = night.member(night.host).pk
    pairing = next(each for each in night.live if host_id not in {each.blue, each.red})
    match = night.start(pairing) if has_begun else night.match(pairing)
    night.order(commands.remove, member_id=pairing.blue)
    assert result(night.again(pairing)) == ("walkover", pairing.red)
    assert service.live_match(night.player(pairing.red).pk) is None
    match.refresh_from_db()
    assert (match.status, match.winner) == ("finished", "red" if has_begun else "")


def test_the_host_settles_a_match_and_corrects_it_until_the_next_one_opens(evening):
    night = evening(3)
    (pairing,) = night.live
    match = night.start(pairing)

    def settle(winner_id):
        night.order(commands.settle, pairing_id=pairing.id, winner_id=winner_id)

    assert refusal(settle, None) == "party_no_draws"
    for winner_id in (pairing.blue, pairing.red, pairing.red):
        settle(winner_id)
        assert (result(night.again(pairing)), night.state.pairings[-1].red) == (
            ("settled", winner_id),
            winner_id,
        )
    assert service.current_play(match.pk).ending.reason == "aborted"
    night.wait()
    assert refusal(settle, pairing.blue) == "party_too_late"


def test_an_early_end_lets_the_match_in_play_count(evening):
    assert refusal(evening().order, commands.finish) == "party_needs_final"
    night = evening(3, system="winner_stays")
    night.order(commands.finish)
    assert refusal(night.join) == "party_over"
    state = night.play_out()
    assert [each.winner for each in state.pairings] == [state.winner.pk]


def test_cancelling_frees_everybody_and_crowns_nobody(evening):
    night = evening(6, system="swiss")
    night.play(night.live[0])
    night.start(night.live[0])
    night.order(commands.cancel)
    night.wait()
    state = night.state
    assert (state.party.status, state.winner, len(state.pairings)) == ("cancelled", None, 1)
    assert not Seat.objects.filter(live=True).exists()


def test_a_member_stands_in_for_a_host_who_is_away_until_the_host_takes_it_back(evening):
    night = evening(3, begun=False)
    host, friend, _other = night.players
    for present in ([host.pk], []):
        night.clock.time += upkeep.AWAY_SECONDS - 1
        upkeep.note_hosts(present)
    night.clock.time += 3600
    service.forgive_outage(sockets=True)
    upkeep.note_hosts([friend.pk])
    assert refusal(night.order, commands.take_over, by=friend) == "party_host_here"
    night.clock.time += upkeep.AWAY_SECONDS + 1
    upkeep.note_hosts([friend.pk])
    assert refusal(night.order, commands.take_over, by=User.objects.create_guest()) == "party_not_member"
    night.order(commands.take_over, by=friend)
    removal = {"by": friend, "member_id": night.member(host).pk}
    assert refusal(night.order, commands.remove, **removal) == "party_not_removable"
    night.order(commands.take_over)
    night.order(commands.hand_over, member_id=night.member(friend).pk)
    assert refusal(night.order, commands.take_over) == "party_host_here"
    night.order(commands.begin, by=friend)


@pytest.mark.django_db(transaction=True)
def test_requests_that_race_leave_one_outcome(evening):
    night = evening(4, begun=False)
    assert sorted(at_once(*[lambda: night.order(commands.begin)] * 2)) == ["done", "party_begun"]
    night.clock.pass_time(10)
    assert at_once(direct, direct) == ["done", "done"]
    first, second = night.live
    match, loser = night.start(first), night.player(first.red)
    night.play(second)
    at_once(
        lambda: night.order(commands.settle, pairing_id=first.id, winner_id=first.blue),
        lambda: service.abort(match_id=match.pk),
        lambda: night.leave(loser),
        direct,
    )
    assert night.play_out().winner.pk == first.blue
    assert Party.objects.get().pairings.count() == 3
