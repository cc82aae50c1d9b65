import json
from random import Random

import msgspec
import pytest

import engine
from engine import SIDES
from engine.cli.play import play as play_file
from matches import service
from matches.core import records
from matches.core.models import Match
from matches.core.patches import pin, pinned
from matches.core.spending import Buy, Learn, Sell
from matches.core.turns import Surrender
from tests.balance.publishing_steps import publish, set_q_damage
from tests.matches.steps import begin, choose, play
from tests.replay.steps import get, hide_and_seek


def position(match):
    return service.current_play(match.pk).state.under(pinned(match.patch_id))


def shop(match, side, turn, random):
    service.carry_out(match.pk, Sell(side, turn, 1, "dorans_blade"))
    service.carry_out(
        match.pk,
        Buy(side, turn, 2, random.choice(engine.buyable(position(match), side))),
    )


def play_at_random(match, clock, random):
    """Both go home once, and either may run out of time."""
    while not (current := service.current_play(match.pk)).ending and current.open_turn <= 45:
        late = random.choice(SIDES) if random.random() < 0.1 else None
        for side in SIDES:
            turn = current.open_turn
            for slot in engine.learnable(state := position(match), side)[-1:]:
                service.carry_out(
                    match.pk,
                    Learn(side, turn, slot, state.team(side).champion.ranks.get(slot, 0) + 1),
                )
            if engine.is_shopping(state, side):
                shop(match, side, turn, random)
        for side in SIDES:
            offered = engine.choices(position(match), side)
            wanted = (
                ("RECALL", "RETREAT")
                if current.open_turn > 12 and not position(match).team(side).champion.recalls
                else ()
            )
            if side != late and not current.player(side).choice:
                choose(match, **{side: next((c for c in wanted if c in offered), random.choice(offered))})
        if (now := service.current_play(match.pk)).open_turn == current.open_turn:
            clock.pass_time(now.deadline - clock.time + 1)
    if not current.ending:
        service.carry_out(match.pk, Surrender("blue"))


def played_back(client, match, turn, tmp_path):
    response = get(client, "replay_scenario", match, turn=turn)
    assert response.status_code == 200
    (file := tmp_path / "turn.json").write_bytes(response.content)
    return response.json(), json.loads(list(play_file(str(file), as_json=True))[-1])


def assert_same(line, record):
    assert line["state"] == json.loads(bytes(record.state))
    assert line["events"] == json.loads(msgspec.json.encode(record.report.events))
    assert [line[side]["chose"] for side in SIDES] == [record.report.blue, record.report.red]


def test_every_turn_of_a_match_is_reproduced(client, duel, clock, tmp_path):
    play_at_random(duel, clock, Random(1))
    entries = []
    for record in records.read(duel.pk):
        file, line = played_back(client, duel, record.report.turn, tmp_path)
        assert_same(line, record)
        entries += [entry for turn in file["turns"] for entry in turn]
    assert {key for entry in entries for key in entry} == {"choice", "learn", "sell", "buy"}
    assert any(entry["choice"] is None for entry in entries)


def test_an_item_bought_and_sold_at_a_loss_is_reproduced(client, bot_match, tmp_path):
    while not engine.is_shopping(position(bot_match), "blue"):
        play(bot_match, ("RECALL", "RETREAT"))
    turn = position(bot_match).turn + 1
    service.carry_out(bot_match.pk, Sell("blue", turn, 1, "dorans_blade"))
    service.carry_out(bot_match.pk, Buy("blue", turn, 2, "health_potion"))
    service.carry_out(bot_match.pk, Sell("blue", turn, 3, "health_potion"))
    play(bot_match, "WAIT")
    service.carry_out(bot_match.pk, Surrender("blue"))
    assert_same(played_back(client, bot_match, turn, tmp_path)[1], records.last(bot_match.pk))


def test_a_published_patch_goes_along(client, player, rival, clock, tmp_path):
    set_q_damage(99)
    publish()
    match = begin(service.seat_pair(blue=player, red=rival, game_format="quick", rated=True))
    service.carry_out(match.pk, Learn("blue", 1, "Q", 1))
    choose(match, blue="Q1_CAST", red="PRESS")
    service.carry_out(match.pk, Surrender("blue"))

    file, line = played_back(client, match, 1, tmp_path)
    assert_same(line, records.last(match.pk))
    del file["patch"]
    (shipped := tmp_path / "shipped.json").write_text(json.dumps(file))
    assert json.loads(list(play_file(str(shipped), as_json=True))[-1])["events"] != line["events"]


def test_a_bad_patch_in_a_file_is_named(tmp_path):
    (file := tmp_path / "bad.json").write_text('{"patch": {"champions": 3}}')
    with pytest.raises(engine.RuleError, match=r"^patch: "):
        list(play_file(str(file), as_json=True))


def test_refusals_say_why(client, bot_match):
    def refusal(turn):
        response = get(client, "replay_scenario", bot_match, turn=turn)
        return response.status_code, response.context["why"]

    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "en"
    assert refusal(0) == (409, "This match is still running. Its turns can be exported once it is over.")
    hide_and_seek(bot_match)
    assert refusal(7) == refusal(-1) == refusal("x") == (400, "Choose a turn from 0 to 6.")

    balance = msgspec.to_builtins(engine.shipped_patch().balance) | {"gold_per_second": 9}
    Match.objects.update(patch=pin(engine.load_patch(json.dumps(balance))))
    assert refusal(1) == (409, "Today's rules do not reproduce this turn. Attach the replay's JSON instead.")
