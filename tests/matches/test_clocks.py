import re
from functools import partial

import pytest

import engine
from matches import service
from matches.core.models import Match
from matches.core.presence import Arrive, Leave
from matches.core.refusals import RefusedError
from matches.core.setup import MatchSetup
from matches.core.state import ABORTED, Ending
from matches.core.turns import Choose, Surrender
from matches.ladder.models import Rating
from matches.runtime import db_clock
from matches.screen import Screen
from tests.matches.steps import at_once, begin, choose


def now_playing(match):
    return service.current_play(match.pk)


def test_the_first_clock_starts_only_when_both_have_loaded(player, rival, clock):
    match = begin(service.seat_pair(blue=player, red=rival, game_format="quick", rated=False), ["blue"])
    clock.pass_time(80)

    service.carry_out(match.pk, Arrive("red"))
    clock.pass_time(30)

    assert now_playing(match).open_turn == 1
    clock.pass_time(1)
    assert now_playing(match).open_turn == 2


def test_a_choice_can_be_changed_until_the_opponent_has_chosen(duel):
    choose(duel, blue="PRESS")
    choose(duel, blue="RETREAT")

    assert choose(duel, red="WAIT").report.blue == "RETREAT"


def test_a_timeout_plays_the_safe_default_and_places_skill_points(duel, clock):
    choose(duel, blue="MV_DODGE")
    clock.pass_time(31)

    play = now_playing(duel)
    assert (play.report.blue, play.report.red) == ("MV_DODGE", "WAIT")
    assert play.state.red.champion.ranks == {"Q": 1, "E": 1, "W": 1}
    assert play.state.blue.champion.ranks == {}


def test_the_reserve_is_spent_once(duel, clock):
    clock.pass_time(25)
    choose(duel, blue="WAIT", red="WAIT")
    clock.pass_time(20)

    assert now_playing(duel).open_turn == 2
    clock.pass_time(1)
    assert now_playing(duel).open_turn == 3


def test_a_player_who_walks_away_forfeits_within_the_time_shown(duel, clock):
    choose(duel, blue="WAIT", red="WAIT")
    left_at = clock.time
    while not now_playing(duel).ending:
        if not now_playing(duel).blue.choice:
            choose(duel, blue="MV_DODGE")
        clock.pass_time(0.5)

    assert now_playing(duel).ending == Ending("blue", "timeout")
    assert 60 <= clock.time - left_at <= 62


def test_only_timeouts_in_a_row_count(duel, clock):
    for _ in range(3):
        choose(duel, blue="RETREAT", red="RETREAT")
        for _ in range(2):
            choose(duel, blue="RETREAT")
            clock.pass_time(now_playing(duel).deadline - clock.time)

    assert now_playing(duel).ending is None


@pytest.mark.parametrize("ends_by", ["timeouts", "surrender"])
def test_a_match_in_which_a_player_never_chose_is_aborted_and_unrated(duel, clock, ends_by):
    choose(duel, blue="WAIT")
    if ends_by == "surrender":
        service.carry_out(duel.pk, Surrender("red"))
    while not now_playing(duel).ending:
        clock.pass_time(31)

    duel.refresh_from_db()
    assert (duel.reason, duel.winner, duel.rated) == ("aborted", "", False)
    assert not Rating.objects.exists()


def test_the_shop_has_extra_time_and_the_way_back_waits_for_nobody(duel, clock):
    for choice in ("RETREAT", "RECALL", "RECALL", "RECALL"):
        choose(duel, blue=choice, red="MV_DODGE")
    choose(duel, red="MV_DODGE")
    clock.pass_time(50)
    assert now_playing(duel).open_turn == 5

    clock.pass_time(1)
    for _ in range(4):
        choose(duel, red="MV_DODGE")

    assert (now_playing(duel).open_turn, now_playing(duel).state.blue.champion.away) == (10, 0)


@pytest.mark.parametrize("phase", ["waiting", "ready", "loading", "skill point", "shop"])
def test_every_waiting_phase_ends_even_with_both_players_gone(player, rival, clock, phase):
    match = service.open_room(player=player)
    if phase != "waiting":
        service.take_seat(match_id=match.pk, player=rival, spells=("flash", "heal"))
    if phase not in {"waiting", "ready"}:
        begin(match, () if phase == "loading" else engine.SIDES)
    if phase == "shop":
        for choice in ("RETREAT", "RECALL", "RECALL", "RECALL"):
            choose(match, blue=choice, red=choice)

    for _ in range(8):
        clock.pass_time(1800 if phase == "waiting" else 90)

    match.refresh_from_db()
    assert (match.status, match.reason, match.deadline) == ("finished", "aborted", None)
    assert service.live_match(player.pk) is service.live_match(rival.pk) is None


def test_a_drop_and_return_changes_no_deadline_and_an_old_timer_does_nothing(duel, clock):
    deadline = now_playing(duel).deadline
    clock.pass_time(10)
    assert service.carry_out(duel.pk, Leave("red")).deadline == deadline
    assert service.carry_out(duel.pk, Arrive("red")).deadline == deadline

    before = choose(duel, blue="WAIT", red="WAIT")
    clock.time = deadline + 1
    service.expire(duel.pk, db_clock.now())

    assert now_playing(duel) == before


def test_an_exception_while_resolving_leaves_neither_player_stuck(duel, clock, player, rival, monkeypatch):
    choose(duel, blue="WAIT", red="WAIT")
    monkeypatch.setattr(engine, "resolve", lambda *_: 1 / 0)
    choose(duel, blue="RETREAT")
    with pytest.raises(ZeroDivisionError):
        choose(duel, red="RETREAT")

    clock.pass_time(31)

    assert now_playing(duel).ending == ABORTED
    assert service.live_match(player.pk) is service.live_match(rival.pk) is None


@pytest.mark.parametrize("sockets", [False, True])
def test_downtime_keeps_the_choices_and_costs_nobody_anything(duel, clock, sockets):
    choose(duel, blue="PRESS")
    clock.time += 600

    service.forgive_outage(sockets=sockets)
    clock.pass_time(30)

    play = choose(duel, red="RETREAT")
    assert (play.report.turn, play.report.blue, play.red.reserve) == (1, "PRESS", 15)


def promised(match, side, clock):
    """The result that this side's screen names, and the moment that it counts down to."""
    html = Screen(MatchSetup.of(match), side, "en").update(now_playing(match))
    found = re.search(r'data-forfeit="(\w+)".*?data-left="(-?\d+)"', html)
    return found and (found[1], clock.time + int(found[2]) / 1000)


def wait_for_the_end(match, clock, each_step=lambda: None):
    while not now_playing(match).ending:
        each_step()
        clock.pass_time(0.5)


@pytest.mark.parametrize("stayer", ["keeps choosing", "only waits"])
@pytest.mark.parametrize(("leaver", "result"), [("has chosen", "win"), ("never chose", "aborted")])
def test_a_leavers_countdown_names_the_result_and_it_happens_then(duel, clock, stayer, leaver, result):
    choose(duel, blue="RETREAT", **{"red": "RETREAT"} if leaver == "has chosen" else {})
    service.carry_out(duel.pk, Leave("red"))
    promise = (result, clock.time + 60)

    def step():
        assert promised(duel, "blue", clock) == promise
        if stayer == "keeps choosing" and not now_playing(duel).blue.choice:
            choose(duel, blue="RETREAT")

    wait_for_the_end(duel, clock, step)

    assert now_playing(duel).ending == (Ending("blue", "timeout") if result == "win" else ABORTED)
    assert clock.time - promise[1] == 0.5


def test_a_player_who_will_forfeit_first_sees_their_own_countdown(duel, clock):
    choose(duel, blue="RETREAT", red="RETREAT")
    choose(duel, red="RETREAT")
    clock.pass_time(31)
    clock.pass_time(5)
    service.carry_out(duel.pk, Leave("red"))

    assert promised(duel, "blue", clock) == ("loss", clock.time + 25)
    service.carry_out(duel.pk, Arrive("blue"))
    assert promised(duel, "blue", clock) == ("win", clock.time + 60)


def test_two_who_both_time_out_are_told_that_the_match_will_be_called_off(duel, clock):
    choose(duel, blue="RETREAT", red="RETREAT")
    clock.pass_time(31)
    (promise,) = {promised(duel, side, clock) for side in (*engine.SIDES, None)}

    wait_for_the_end(duel, clock)

    assert (promise, now_playing(duel).ending) == (("aborted", clock.time - 0.5), ABORTED)


def test_a_phone_that_is_away_for_half_a_minute_keeps_its_match(duel, clock):
    choose(duel, blue="RETREAT", red="RETREAT")
    clock.pass_time(29)
    service.carry_out(duel.pk, Leave("red"))
    for _ in range(45):
        clock.pass_time(1)

    assert service.carry_out(duel.pk, Arrive("red")).ending is None
    assert promised(duel, "red", clock) is None


@pytest.mark.parametrize(("minutes", "ending"), [(9, None), (11, ABORTED)])
def test_while_neither_is_connected_nobody_is_charged(duel, clock, minutes, ending):
    choose(duel, blue="RETREAT", red="RETREAT")
    choose(duel, blue="PRESS")
    for side in engine.SIDES:
        service.carry_out(duel.pk, Leave(side))
    for _ in range(minutes * 4):
        clock.pass_time(15)

    service.carry_out(duel.pk, Arrive("red"))
    clock.pass_time(30)

    play = now_playing(duel)
    assert (play.ending, play.open_turn, play.blue.choice, play.red.reserve) == (ending, 2, "PRESS", 15)


def test_a_player_whose_match_no_longer_loads_can_be_banned(duel, player, rival):
    Match.objects.update(play=b"{}")

    rival.is_active = False
    rival.save()

    duel.refresh_from_db()
    assert (duel.reason, service.live_match(player.pk)) == ("aborted", None)


@pytest.mark.django_db(transaction=True)
def test_both_players_choosing_at_the_same_instant_resolve_the_turn_once(duel):
    for turn in range(1, 11):
        moves = [partial(service.carry_out, duel.pk, Choose(side, turn, "RETREAT")) for side in engine.SIDES]

        assert at_once(*moves) == ["done", "done"]

    assert now_playing(duel).open_turn == 11
    assert duel.turns.count() == 11


@pytest.mark.django_db(transaction=True)
def test_a_surrender_a_timeout_and_the_last_move_give_one_result_and_one_rating_change(duel, clock):
    choose(duel, blue="RETREAT", red="RETREAT")
    choose(duel, blue="RETREAT")
    clock.pass_time(31)
    turn = choose(duel, blue="RETREAT").open_turn
    clock.time += 31

    at_once(
        partial(service.carry_out, duel.pk, Surrender("blue")),
        partial(service.carry_out, duel.pk, Surrender("red")),
        partial(service.expire, duel.pk, db_clock.now()),
        partial(service.carry_out, duel.pk, Choose("red", turn, "RETREAT")),
    )

    match = Match.objects.get()
    assert match.winner == now_playing(duel).ending.winner
    assert [rating.matches for rating in Rating.objects.all()] == [1, 1]
    for seat in match.seats.all():
        assert (seat.rating_after > seat.rating_before) == (seat.side == match.winner)
    with pytest.raises(RefusedError, match="finished"):
        choose(duel, blue="RETREAT")


def test_a_pause_stops_a_leavers_countdown_and_does_not_start_it_again(duel, clock):
    choose(duel, blue="RETREAT", red="RETREAT")
    service.carry_out(duel.pk, Leave("red"))
    clock.pass_time(28)
    service.carry_out(duel.pk, Leave("blue"))
    clock.pass_time(100)
    assert promised(duel, "blue", clock) is None

    service.carry_out(duel.pk, Arrive("blue"))

    assert promised(duel, "blue", clock) == ("win", clock.time + 32)
