import pytest
from django.db import IntegrityError

import engine
from engine.bots import Decision
from matches import service
from matches.models import Match, Turn
from matches.state import records

pytestmark = pytest.mark.django_db(transaction=True)


def drafted(match, side, choice, known=None, **more):
    known = known or service.current_play(match.pk)
    return service.choose.draft(
        match.pk, known, engine.shipped_patch(), side=side, turn=known.open_turn, choice=choice, **more
    )


def test_a_draft_stores_what_the_locked_way_would_and_leaves_its_source_alone(duel):
    known = service.choose(duel.pk, side="blue", turn=1, choice="PRESS")
    draft = drafted(duel, "red", "RETREAT", known)

    assert known == service.current_play(duel.pk)
    assert draft.play == service.choose(duel.pk, side="red", turn=1, choice="RETREAT")
    assert draft.record == bytes(duel.turns.get(number=1).record)


def test_of_two_drafts_from_one_position_only_the_first_is_stored(duel, bot_match):
    other = drafted(bot_match, "blue", "PRESS", bot_decision=Decision("WAIT"))

    stored = service.store_drafts([drafted(duel, "blue", "PRESS"), drafted(duel, "red", "RETREAT"), other])

    play = service.current_play(duel.pk)
    assert stored == [True, False, True]
    assert (play.blue.choice, play.red.choice) == ("PRESS", None)
    assert records.last(bot_match.pk).report.blue == "PRESS"


def test_a_draft_cannot_revive_a_match_that_was_aborted_unread(duel):
    draft = drafted(duel, "blue", "PRESS")
    Match.objects.filter(pk=duel.pk).update(play=b"{}")
    service.abort(match_id=duel.pk)

    assert service.store_drafts([draft]) == [False]


def test_a_turn_that_cannot_be_recorded_is_not_played(bot_match):
    draft = drafted(bot_match, "blue", "PRESS", bot_decision=Decision("WAIT"))
    Turn.objects.create(match=bot_match, number=1, version=1, record=b"")

    with pytest.raises(IntegrityError):
        service.store_drafts([draft])

    assert service.current_play(bot_match.pk).open_turn == 1


def test_endings_and_refusals_are_left_to_the_locked_way(duel):
    known = service.current_play(duel.pk)

    assert service.surrender.draft(duel.pk, known, engine.shipped_patch(), side="blue") is None
    assert drafted(duel, "blue", "R_CAST") is None
    assert service.current_play(duel.pk) == known
