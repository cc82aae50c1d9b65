from datetime import timedelta
from functools import partial

import pytest
from django.db import IntegrityError, transaction
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from matches import service
from matches.core.models import Match, Seat
from matches.core.refusals import RefusedError
from matches.core.turns import Surrender
from matches.ladder.ratings import RATED_MATCHES_A_DAY_FOR_A_PAIR
from matches.service import janitor
from tests.matches.steps import at_once, begin, choose, ticked

SPELLS = ("flash", "heal")


def sit(room, player, spells=SPELLS):
    service.take_seat(match_id=room.pk, player=player, spells=spells)
    room.refresh_from_db()
    return room.status


def rematch(match, loser="red"):
    choose(match, blue="RETREAT", red="RETREAT")
    service.carry_out(match.pk, Surrender(loser))
    service.offer_rematch(match_id=match.pk, side="blue")
    return Match.objects.get(code=service.offer_rematch(match_id=match.pk, side="red").rematch)


def test_a_rooms_state_decides_who_may_join(player, rival):
    room, third = service.open_room(player=player), User.objects.create_guest()

    assert (room.status, sit(room, rival)) == ("waiting", "ready")
    with pytest.raises(RefusedError, match="taken"):
        sit(room, third)
    assert sit(room, player) == "playing"
    with pytest.raises(RefusedError, match="taken"):
        sit(room, third)
    service.carry_out(room.pk, Surrender("red"))
    with pytest.raises(RefusedError, match="closed"):
        sit(room, third)


def test_an_invitation_previews_well_and_looking_at_it_takes_no_seat(client, player):
    room = service.open_room(player=player)

    page = client.get(room.get_absolute_url()).text

    assert '<meta property="og:title" content="리신장인 님의 라인전 도전장">' in page
    assert '<meta property="og:image" content="http://testserver/static/' in page
    assert (room.seats.count(), User.objects.count()) == (1, 1)


def test_loadouts_are_secret_in_the_ready_room(client, player, rival):
    room = service.open_room(player=player)
    client.force_login(player)

    def hosts_view(spells):
        sit(room, rival, spells)
        return ticked(client.get(room.get_absolute_url())), words_on_page(client, room)

    assert hosts_view(("barrier", "heal")) == hosts_view(("flash", "ignite"))


def words_on_page(client, room):
    page = client.get(room.get_absolute_url()).text
    return [part.partition(">")[2] for part in page.partition("<main")[2].split("<") if "csrf" not in part]


def test_only_the_host_of_a_waiting_room_sets_its_options(client, player, rival):
    room = service.open_room(player=player)
    url, slower = reverse("configure_room", args=[room.code]), {"format": "quick", "turn_seconds": 60}

    Client().post(url, slower)
    client.force_login(player)
    client.post(url, slower | {"turn_seconds": 1})
    assert Match.objects.get().turn_seconds == 15

    client.post(url, slower)
    sit(room, rival)
    client.post(url, {"format": "standard", "turn_seconds": 15})
    assert (Match.objects.get().format, Match.objects.get().turn_seconds) == ("quick", 60)


def test_the_database_holds_a_person_to_one_live_match(duel, player, bot_match):
    with pytest.raises(IntegrityError), transaction.atomic():
        Seat.objects.filter(match=bot_match, player=player).update(live=True)
    with pytest.raises(RefusedError, match="busy"):
        sit(service.open_room(player=User.objects.create_guest()), player)
    assert service.open_room(player=player) == duel


def test_accepting_an_invitation_closes_ones_own_empty_room(player, rival):
    own, theirs = service.open_room(player=player), service.open_room(player=rival)

    sit(theirs, player)

    own.refresh_from_db()
    assert (own.status, service.live_match(player.pk)) == ("finished", theirs)


@pytest.mark.django_db(transaction=True)
def test_two_who_accept_each_others_invitations_at_once_make_one_match(player, rival):
    own, theirs = service.open_room(player=player), service.open_room(player=rival)

    outcomes = at_once(partial(sit, theirs, player), partial(sit, own, rival))

    assert sorted(outcomes) == ["closed", "done"]
    assert service.live_match(player.pk) == service.live_match(rival.pk)


def test_leaving_a_room_closes_it_but_never_gives_up_a_match_that_has_begun(client, player, rival):
    client.force_login(player)
    room = service.open_room(player=player)
    client.post(reverse("leave_room", args=[room.code]))
    closed = client.get(room.get_absolute_url()).text
    assert "닫힌 방" in closed
    assert "경기가 취소되었거나" in closed  # This is also true after a block, and does not give it away.
    assert 'class="empty"' in client.get(reverse("history")).text

    match = begin(service.seat_pair(blue=player, red=rival, game_format="quick", rated=False))
    client.post(reverse("leave_room", args=[match.code]))
    assert service.live_match(player.pk) == match


def test_rematches_carry_the_score_and_stop_being_rated_at_the_daily_cap(duel):
    match, rated = duel, []
    for loser in ("red", "blue", "red", "red", "red"):
        match = begin(rematch(match, loser))
        rated.append(match.rated)

    assert [seat.series_wins for seat in match.seats.order_by("side")] == [4, 1]
    assert rated == [True] * (RATED_MATCHES_A_DAY_FOR_A_PAIR - 1) + [False]


def test_a_room_that_the_daily_cap_made_casual_tells_its_players_why(client, duel, player, rival):
    client.force_login(player)
    match, told = duel, []
    for _ in range(RATED_MATCHES_A_DAY_FOR_A_PAIR):
        room = rematch(match)
        told.append("data-why-casual" in client.get(room.get_absolute_url()).text)
        match = begin(room)
    assert told == [False] * (RATED_MATCHES_A_DAY_FOR_A_PAIR - 1) + [True]

    service.leave(player_id=player.pk)
    paired = service.seat_pair(blue=rival, red=player, game_format="quick", rated=True)

    assert "24시간에 5판까지" in client.get(paired.get_absolute_url()).text
    assert "data-why-casual" not in Client().get(paired.get_absolute_url()).text


def test_an_old_offer_of_a_rematch_cannot_be_accepted(duel):
    service.carry_out(duel.pk, Surrender("red"))
    service.offer_rematch(match_id=duel.pk, side="blue")
    Match.objects.update(finished_at=timezone.now() - timedelta(minutes=6))

    with pytest.raises(RefusedError, match="opponent_busy"):
        service.offer_rematch(match_id=duel.pk, side="red")


def test_deleting_an_account_in_mid_match_gives_the_match_up(duel, player, rival):
    choose(duel, blue="WAIT", red="WAIT")

    rival.delete()

    duel.refresh_from_db()
    assert (duel.winner, service.live_match(player.pk)) == ("blue", None)


def test_closed_rooms_and_unused_guests_are_cleaned_up_and_nothing_else(player, bot_match):
    _unused, playing = User.objects.create_guest(), User.objects.create_guest()
    played = service.start_bot_match(player=playing, bot="easy", game_format="quick", spells=SPELLS)
    service.carry_out(played.pk, Surrender("blue"))
    service.open_room(player=player)
    service.leave(player_id=player.pk)
    assert janitor.sweep() == 0

    long_ago = timezone.now() - timedelta(days=8)
    User.objects.update(date_joined=long_ago)
    Match.objects.filter(status="finished").update(finished_at=long_ago)

    assert janitor.sweep() == 2
    assert set(User.objects.all()) == {player, playing}
    assert set(Match.objects.all()) == {bot_match, played}


def test_a_pc_bang_can_open_rooms_but_one_player_cannot_flood(client, db, frozen_time):
    assert {Client().post(reverse("open_room")).status_code for _ in range(100)} == {302}
    assert 429 in {client.post(reverse("open_room")).status_code for _ in range(25)}


def test_a_listed_room_leaves_the_lobby_while_its_host_is_away(client, player, clock):
    room = service.open_room(player=player, listed=True)
    clock.time += 60
    assert room.code not in client.get(reverse("lobby")).text

    service.keep_rooms_open(match_ids=[room.pk])

    assert room.code in client.get(reverse("lobby")).text


def test_a_rematch_that_never_began_is_not_offered_as_the_next_match(client, duel, player):
    client.force_login(player)
    room = rematch(duel)
    assert room.code in client.get(duel.get_absolute_url()).text

    service.leave(player_id=player.pk)

    assert room.code not in client.get(duel.get_absolute_url()).text
