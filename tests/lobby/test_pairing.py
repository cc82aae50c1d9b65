from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Barrier

import pytest
from django.db import connection

from accounts.models import Block, User
from matches import service
from matches.core.models import Match, Seat, Ticket
from matches.core.patches import current_patch, pin
from matches.core.refusals import RefusedError
from matches.ladder.models import Rating
from matches.ladder.ratings import RATED_MATCHES_A_DAY_FOR_A_PAIR
from matches.lobby import pairing, tickets
from matches.lobby.search import progress_of
from tests.lobby.steps import SPELLS, ago, member, names_in, pairing_round, queued

pytestmark = pytest.mark.django_db


def join(player, *, rated=False):
    ticket = tickets.join(player=player, game_format="quick", rated=rated)
    return ticket and pairing.pair_newcomer(ticket)


def use_up_rated_matches(one, other):
    for _ in range(RATED_MATCHES_A_DAY_FOR_A_PAIR):
        match = Match.objects.create(format="quick", patch=pin(current_patch()), rated=True)
        Seat.objects.create(match=match, side="blue", player=one)
        Seat.objects.create(match=match, side="red", player=other)


def at_once(*steps):
    barrier = Barrier(len(steps))

    def run(step):
        try:
            barrier.wait()
            with suppress(RefusedError):
                step()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(steps)) as pool:
        list(pool.map(run, steps))


def test_the_nearest_ratings_are_paired_first():
    for name, rating in {"low": 1400, "middle": 1500, "high": 1520}.items():
        queued(name, rating)

    assert pairing_round() == [{"middle", "high"}]
    assert Ticket.objects.get().player.username == "low"


def test_a_newcomer_is_paired_at_once_by_rating_in_that_format():
    for name, rating in {"low": 1500, "near": 1880, "above": 1990}.items():
        queued(name, rating)
    Rating.objects.create(player=(newcomer := member("new")), format="quick", mean=1900)

    assert names_in(join(newcomer)) == {"new", "near"}


def test_the_window_widens_with_the_wait():
    patient = queued("patient", 1000)
    queued("strong", 2500)
    assert pairing_round() == []

    Ticket.objects.filter(player=patient).update(created_at=ago(60))

    assert pairing_round() == [{"patient", "strong"}]


@pytest.mark.parametrize("difference", [{"game_format": "standard"}, {"rated": True}, {"unseen": 10}])
def test_other_terms_and_absent_players_are_not_paired(difference):
    queued("other", waited=600, **difference)

    assert join(member("new")) is None
    assert pairing_round() == []
    assert Ticket.objects.count() == 2


@pytest.mark.parametrize("order", [1, -1])
def test_a_block_either_way_keeps_two_apart_but_not_from_others(order):
    blocker, blocked = [queued("one", 1500), queued("two", 1501)][::order]
    Block.objects.create(blocker=blocker, blocked=blocked)
    assert pairing.next_pairs() == []

    queued("three", 1600)

    assert pairing_round() == [{"two", "three"}]


def test_a_banned_player_is_not_paired():
    User.objects.filter(pk=queued("banned").pk).update(is_active=False)

    assert join(member("new")) is None


def test_a_rated_ticket_prefers_a_partner_with_whom_it_counts():
    use_up_rated_matches(
        queued("one", 1500, rated=True, waited=60), queued("two", 1501, rated=True, waited=60)
    )
    queued("fresh", 1900, rated=True)

    assert pairing_round() == [{"two", "fresh"}]
    assert Match.objects.get(status="ready").rated


def test_two_who_have_had_their_rated_matches_wait_and_then_play_casually():
    use_up_rated_matches(queued("one", rated=True), queued("two", rated=True))
    assert pairing_round() == []

    Ticket.objects.update(created_at=ago(11))

    assert pairing_round() == [{"one", "two"}]
    assert not Match.objects.get(status="ready").rated


def test_a_ticket_survives_half_a_minute_away_and_is_paired_on_return():
    away = queued("away", unseen=31)
    queued("here")
    assert pairing_round() == []

    tickets.keep_up([away.pk])

    assert pairing_round() == [{"away", "here"}]


def test_queueing_again_keeps_the_wait_only_on_the_same_terms():
    player = queued("one", waited=600)

    join(player)
    assert Ticket.objects.get().created_at < ago(599)

    join(player, rated=True)
    assert Ticket.objects.get(rated=True).created_at > ago(599)


@pytest.mark.parametrize("change", [tickets.withdraw, lambda pk: join(User.objects.get(pk=pk), rated=True)])
def test_a_pair_is_checked_again_before_it_is_seated(change):
    queued("one")
    other = queued("two")
    (pair,) = pairing.next_pairs()

    change(other.pk)

    assert pairing.seat(pair) is None
    assert not Match.objects.exists()


def test_a_queued_host_whose_invitation_is_accepted_goes_there_and_leaves_the_queue():
    room = service.open_room(player=(host := member("host")))
    join(host)
    service.take_seat(match_id=room.pk, player=member("friend"), spells=SPELLS)
    queued("stranger")

    assert progress_of([host.pk])[host.pk].path == room.get_absolute_url()
    assert pairing_round() == []
    assert not Ticket.objects.filter(player=host).exists()


def test_a_long_queue_costs_few_queries(django_assert_num_queries):
    players = User.objects.bulk_create(User(username=f"player{number}") for number in range(500))
    Ticket.objects.bulk_create(
        Ticket(player=each, format="quick", rated=False, rating=each.pk, seen_at=ago(-60)) for each in players
    )

    with django_assert_num_queries(3):
        pairs = pairing.next_pairs()

    assert len({ticket.pk for pair in pairs for ticket in pair}) == 2 * pairing.PAIRS_A_ROUND


def test_a_ticket_is_compared_only_with_its_neighbours():
    lowest, *between, highest = (
        queued(f"player{rank}", 1500 + rank) for rank in range(pairing.NEIGHBOURS + 2)
    )
    Block.objects.bulk_create(
        Block(blocker=one, blocked=other)
        for one in between
        for other in (lowest, *between, highest)
        if one != other
    )
    assert pairing_round() == []

    Ticket.objects.filter(player=between[0]).delete()

    assert pairing_round() == [{lowest.username, highest.username}]


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("attempt", range(5))
def test_queueing_in_two_tabs_while_accepting_an_invitation_makes_one_match(attempt):
    player, room = member("eager"), service.open_room(player=member("host"))
    queued("one", 1400)
    queued("two", 1600)
    steps = [
        lambda: join(player),
        lambda: join(player),
        lambda: service.take_seat(match_id=room.pk, player=player, spells=SPELLS),
    ]

    at_once(*steps[attempt % 3 :], *steps[: attempt % 3])

    assert Seat.objects.filter(player=player).count() == 1
    assert Match.objects.filter(status="ready").count() == 1
    assert not Ticket.objects.filter(player=player).exists()


@pytest.mark.django_db(transaction=True)
def test_processes_that_pair_at_once_seat_everybody_once():
    for number in range(10):
        queued(f"player{number}", unseen=-60)

    at_once(pairing_round, pairing_round, pairing_round)

    assert Match.objects.count() == 5
    assert Seat.objects.values("player").distinct().count() == 10
    assert not Ticket.objects.exists()
