from functools import partial

import msgspec
import pytest
from django.db import IntegrityError, transaction

import engine
from engine.bots import Decision
from matches import service
from matches.core import records
from matches.core.models import Match, Turn
from matches.core.refusals import RefusedError
from matches.core.setup import MatchSetup
from matches.core.turns import Choose, KeepFarming, Surrender
from tests.matches.steps import at_once, farm_to_the_end, play


def test_every_turn_is_stored_with_both_choices_and_the_frame(bot_match):
    play(bot_match, "PRESS", "CS_PUSH")
    play(bot_match, "RETREAT", "MV_DODGE")

    opening, first, second = records.read(bot_match.pk)

    assert opening.frame.blue.at == (23, 12)
    assert (first.report.blue, first.report.red) == ("PRESS", "CS_PUSH")
    assert second.frame.red.at[1] == 8


def test_the_database_lets_a_turn_resolve_only_once(bot_match):
    play(bot_match, "WAIT")

    with pytest.raises(IntegrityError), transaction.atomic():
        Turn.objects.create(match=bot_match, number=1, version=1, record=b"")


def test_a_won_match_records_its_result_and_takes_no_more_moves(bot_match):
    farm_to_the_end(bot_match)

    bot_match.refresh_from_db()
    assert (bot_match.status, bot_match.winner) == ("finished", "blue")
    assert bot_match.turns.count() == bot_match.turns_played + 1
    assert bot_match.seats.get(side="blue").cs == [*records.read(bot_match.pk)][-1].frame.blue.cs > 0
    with pytest.raises(RefusedError, match="finished"):
        service.carry_out(bot_match.pk, Surrender("blue"))


def test_an_error_while_resolving_changes_nothing_and_the_turn_can_be_played_again(bot_match):
    before = service.current_play(bot_match.pk)

    with pytest.raises(engine.RuleError):
        service.carry_out(bot_match.pk, Choose("blue", 1, "WAIT", Decision("R_CAST")))

    assert service.current_play(bot_match.pk) == before
    assert play(bot_match, "PRESS").open_turn == 2


def test_a_running_match_keeps_its_patch_when_the_balance_changes(bot_match, player, monkeypatch):
    data = msgspec.json.decode(engine.dump_patch(engine.shipped_patch())) | {"gold_per_second": 100}
    monkeypatch.setattr(
        service.beginning, "current_patch", lambda: engine.load_patch(msgspec.json.encode(data))
    )
    newer = service.start_bot_match(player=player, bot="easy", game_format="quick", spells=("flash", "heal"))

    assert play(bot_match, "WAIT").state.blue.champion.gold == 6120
    assert play(newer, "WAIT").state.blue.champion.gold == 300_000
    assert MatchSetup.of(Match.objects.get(pk=bot_match.pk)).patch.balance.gold_per_second == 2.04


def test_keep_farming_stops_when_the_opponent_vanishes(bot_match):
    service.carry_out(bot_match.pk, KeepFarming("blue", 1, farming=True))

    quiet, eventful = play(bot_match, None), play(bot_match, None, "BUSH_IN")

    assert (quiet.blue.farming, quiet.folded) == (True, ("blue",))
    assert (eventful.blue.farming, eventful.blue.stopped, eventful.folded) == (False, "vanished", ())
    assert eventful.state.blue.cs == 1


@pytest.mark.django_db(transaction=True)
def test_two_tabs_that_choose_at_the_same_instant_play_one_turn(bot_match):
    outcomes = at_once(
        *(
            partial(service.carry_out, bot_match.pk, Choose("blue", 1, choice, Decision("WAIT")))
            for choice in ("PRESS", "RETREAT")
        )
    )

    assert sorted(outcomes) == ["done", "stale"]
    assert service.current_play(bot_match.pk).open_turn == 2
