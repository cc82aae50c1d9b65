"""A command is applied to a copy of a match, and stored only over the revision that it began from."""

from functools import partial

import pytest
from django.db import IntegrityError

import engine
from benchmarks.harness.table import Table, start_match_between
from benchmarks.harness.visitor import Visitor
from engine.bots import Decision
from matches import service
from matches.core import records
from matches.core.commands import apply
from matches.core.models import Match, Turn
from matches.core.presence import Leave
from matches.core.refusals import RefusedError
from matches.core.spending import Learn
from matches.core.turns import Choose, KeepFarming, Surrender, TimeOut
from tests.matches.steps import change_of, choose, hurry


@pytest.mark.parametrize(
    "command",
    [
        Choose("red", 1, "RETREAT"),
        Choose("blue", 1, "WAIT"),
        Learn("red", 1, "Q", 1),
        KeepFarming("red", 1, farming=True),
        Leave("red"),
        Surrender("red"),
        TimeOut(),
    ],
    ids=lambda command: type(command).__name__,
)
def test_applying_a_command_leaves_its_input_alone(duel, command):
    known = choose(duel, blue="PRESS")
    applied = partial(apply, known, engine.shipped_patch(), command, known.deadline)

    assert applied() == applied()
    assert applied().play.revision == known.revision + 1
    assert known == service.current_play(duel.pk)


def test_a_refused_command_leaves_its_input_alone(duel):
    known = service.carry_out(duel.pk, Leave("blue"))

    with pytest.raises(RefusedError):  # By then, it has marked the player as present.
        apply(known, engine.shipped_patch(), Choose("blue", 1, "R_CAST"), known.opened_at)

    assert known == service.current_play(duel.pk)


def test_what_is_stored_is_what_was_applied(duel):
    choose(duel, blue="PRESS")
    change = change_of(duel, Choose("red", 1, "RETREAT"))

    assert choose(duel, red="RETREAT") == service.current_play(duel.pk) == change.play
    assert bytes(duel.turns.get(number=1).record) == change.record


def test_of_two_changes_from_one_revision_only_the_first_is_stored(duel, bot_match):
    moves = [
        (duel, Choose("blue", 1, "PRESS")),
        (duel, Choose("red", 1, "RETREAT")),
        (duel, Surrender("red")),
        (bot_match, Choose("blue", 1, "PRESS", Decision("WAIT"))),
    ]
    changes = [(match.pk, change_of(match, command)) for match, command in moves]

    assert [service.store(*each) for each in changes] == [True, False, False, True]
    play = service.current_play(duel.pk)
    assert (play.blue.choice, play.red.choice, play.ending) == ("PRESS", None, None)
    assert Match.objects.get(pk=duel.pk).status == duel.status
    assert records.last(bot_match.pk).report.blue == "PRESS"


def test_a_change_cannot_revive_a_match_that_was_aborted_unread(duel):
    change = change_of(duel, Choose("blue", 1, "PRESS"))
    Match.objects.filter(pk=duel.pk).update(play=b"{}")
    service.abort(match_id=duel.pk)
    aborted = Match.objects.values().get(pk=duel.pk)

    assert not service.store(duel.pk, change)
    assert Match.objects.values().get(pk=duel.pk) == aborted


def test_a_turn_that_cannot_be_recorded_is_not_played(bot_match):
    before = service.current_play(bot_match.pk)
    Turn.objects.create(match=bot_match, number=1, version=1, record=b"")

    with pytest.raises(IntegrityError):
        service.carry_out(bot_match.pk, Choose("blue", 1, "PRESS", Decision("WAIT")))

    assert service.current_play(bot_match.pk) == before


def test_a_new_sockets_first_screen_has_a_stored_choice_that_its_process_has_not_heard_of(server):
    host, friend = Visitor(server), Visitor(server)
    path = start_match_between(host, friend)
    with Table(friend, path):  # So the process already follows the match.
        hurry(server, path, "edit.play.blue.choice = edit.play.red.choice = 'PRESS'")
        with Table(host, path) as table:
            assert 'data-chosen="PRESS"' in table.received[0]
