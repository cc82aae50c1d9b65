import threading

import pytest
from django.db import connection, transaction

from accounts.models import Block
from matches import service
from matches.core.models import Match, Seat
from matches.core.state import ABORTED, Ending
from matches.core.turns import Surrender
from matches.service import rounds
from tests.matches.steps import begin, change_of, choose, tamper

ENGLISH = {"accept-language": "en"}


@pytest.fixture
def first(client, player, rival, clock):
    room = service.open_room(player=player)
    client.force_login(player)
    client.post(f"{room.get_absolute_url()}options/", {"format": "quick", "turn_seconds": 15, "best_of": 3})
    service.take_seat(match_id=room.pk, player=rival, spells=("flash", "heal"))
    return started(room)


def started(room):
    choose(begin(room), blue="WAIT", red="WAIT")
    return room


def end(match, winner, reason="surrender"):
    """Returns the next round, if one opens."""
    play = tamper(match.pk, lambda edit: edit.play.end(Ending(winner, reason)))
    assert service.current_play(match.pk).rematch == play.rematch
    return Match.objects.filter(code=play.rematch).first()


def page(client, match):
    return client.get(match.get_absolute_url(), headers=ENGLISH).text


def score(match):
    return [seat.series_wins for seat in match.read_seats()]


def test_rounds_open_by_themselves_until_one_has_won_two_and_a_rematch_starts_level(client, first):
    match = first
    for winner, wins in (("red", [0, 1]), ("draw", [0, 1]), ("blue", [1, 1])):
        last, match = match, end(match, winner)
        assert (match.status, match.round, score(match)) == ("ready", last.round + 1, wins)
        assert f"To round {match.round}" in page(client, last)
        assert f"Best of three, round {match.round}" in page(client, match)
        started(match)
        assert 'data-standing="{}:{}"'.format(*wins) in page(client, match)

    assert end(match, "red") is None
    assert "라인킹 wins the best of three." in page(client, match)
    assert 'data-score="1:2"' in page(client, match)
    service.offer_rematch(match_id=match.pk, side="blue")
    again = Match.objects.get(code=service.offer_rematch(match_id=match.pk, side="red").rematch)
    assert (again.best_of, again.round, score(again)) == (3, 1, [0, 0])


@pytest.mark.parametrize(
    ("ending", "words"),
    [(Ending("blue", "timeout"), "리신장인 wins the best of three."), (ABORTED, "stopped here")],
)
def test_a_forfeit_loses_the_series_and_a_void_round_stops_it(client, first, ending, words):
    assert end(first, ending.winner, ending.reason) is None
    assert words in page(client, first)


def test_a_block_stops_the_series_and_the_round_still_ends(client, first, player, rival):
    Block.objects.create(blocker=rival, blocked=player)

    assert end(first, "blue") is None
    assert "stopped here" in page(client, first)


@pytest.mark.parametrize("way", ["leaves", "is late", "is deleted"])
def test_whoever_does_not_come_to_the_next_round_loses_the_series(client, first, player, rival, clock, way):
    if way == "is deleted":
        rival.delete()
    elif (second := end(first, "red")) and way == "leaves":
        service.leave(player_id=rival.pk, only_room=second.pk)
    else:
        service.take_seat(match_id=second.pk, player=player, spells=("flash", "heal"))
        clock.pass_time(91)

    assert "리신장인 wins the best of three." in page(client, Match.objects.get(round=2))
    assert not Seat.objects.filter(live=True).exists()


def test_a_round_does_not_end_without_the_next_rounds_room(first, monkeypatch):
    monkeypatch.setattr(rounds, "room_for", lambda *_args, **_kwargs: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        end(first, "blue")

    assert Match.objects.get().status == "playing"


@pytest.mark.django_db(transaction=True)
def test_a_rounds_last_click_does_not_wait_for_the_seating_lock(first):
    change, stored = change_of(first, Surrender("red")), []

    def click():
        with transaction.atomic():
            stored.append(service.store(first.pk, change))
        connection.close()

    if connection.vendor == "postgresql":  # SQLite has one writer at a time.
        with service.seating():
            (thread := threading.Thread(target=click)).start()
            thread.join(10)
        assert stored.pop() is False
    click()

    assert stored == [True]
    assert Match.objects.filter(round=2).count() == 1
