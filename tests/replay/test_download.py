"""A download, played by `python -m engine play`."""

import json
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import engine
from engine import SIDES, RuleError
from engine.bots import Decision
from engine.cli.play import play
from matches import service
from matches.coach.models import Review
from matches.core.spending import Buy, Learn, Sell, Undo
from matches.core.turns import Abort, Choose, Surrender, TimeOut
from tests.engine.test_command_line import complaint, run
from tests.matches import steps
from tests.replay.steps import get

SHIPPED = engine.shipped_patch().balance


def rich_patch():
    balance = json.loads(engine.dump_patch(engine.shipped_patch()))
    balance |= {"starting_gold": 3000, "recall": balance["recall"] | {"per_match": 5}}
    return engine.load_patch(json.dumps(balance))


RICH = rich_patch()


def prepare_at_random(state, side, random):
    while (slots := engine.learnable(state, side)) and random.random() < 0.7:
        state = engine.learn(state, side, random.choice(slots))
    for _ in range(random.randrange(9) if engine.is_shopping(state, side) else 0):
        me = state.team(side).champion
        deals = [(engine.buy, item) for item in engine.buyable(state, side)[:6]]
        deals += [(engine.sell, item) for item in me.items] + [(engine.undo,)] * bool(me.receipts)
        deal, *item = random.choice(deals)
        state = deal(state, side, *item)
    return state


def play_at_random(match, random, turns):
    """Both sides learn, deal, go home often and sometimes run out of time."""

    def play_turn(edit):
        for side in SIDES:
            edit.state = prepare_at_random(edit.state, side, random)
            offered, player = engine.choices(edit.state, side), edit.play.player(side)
            homeward = [each for each in ("RECALL", "RETREAT") if each in offered][:1]
            player.choice = random.choice(random.choice([offered, homeward or offered, homeward or [None]]))
        # A bot match has no clock, so it borrows one for this turn.
        play = edit.play
        play.turn_seconds, play.opened_at, play.deadline = 15, edit.now, edit.now
        TimeOut().change(edit)
        play.turn_seconds = play.opened_at = play.deadline = play.blue.forfeits_at = play.red.forfeits_at = (
            None
        )

    if not any(steps.tamper(match.pk, play_turn).ending for _ in range(turns)):
        service.carry_out(match.pk, random.choice([Surrender("red"), Abort()]))
    match.refresh_from_db()
    return match


def as_in_first_release(download):
    turns = [{key: value for key, value in turn.items() if key != "prepared"} for turn in download["turns"]]
    return {key: value for key, value in download.items() if key not in {"start", "balance"}} | {
        "turns": turns
    }


@pytest.fixture
def played(tmp_path):
    def lines(download):
        (file := tmp_path / "match.json").write_text(json.dumps(download), encoding="utf-8")
        return [json.loads(line) for line in play(str(file), as_json=True)]

    return lines


def assert_same(lines, download):
    assert [line["events"] for line in lines] == [turn["events"] for turn in download["turns"]]
    for side in SIDES:
        assert lines[-1][side].items() >= download["turns"][-1]["frame"][side].items()
    assert {key: lines[-1][key] for key in ("winner", "reason")} == download["result"]


@settings(max_examples=20, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(seed=st.integers(), game_format=st.sampled_from(list(SHIPPED.formats)), is_patched=st.booleans())
def test_any_match_and_any_practice_plays_to_the_same_ending(
    client, player, played, seed, game_format, is_patched
):
    random = Random(seed)
    match = service.start_bot_match(
        player=player,
        bot="easy",
        game_format=game_format,
        spells=tuple(random.sample(list(SHIPPED.spells), 2)),
        champion=random.choice(list(SHIPPED.champions)),
        bot_champion=random.choice(list(SHIPPED.champions)),
        starter=random.choice(["dorans_blade", "dorans_ring", "dorans_shield"]),
        items=random.choice([None, ("pickaxe", "boots")]),
        skills=random.choice([{}, {"W": 4}]),
        patch=RICH if is_patched else None,
    )
    play_at_random(match, random, random.randint(1, 60))
    Review.objects.create(match=match, status=Review.Status.READY)
    turn = random.randint(1, match.turns_played)
    practice = service.start_practice(player=player, source=match, turn=turn, side=random.choice(SIDES))
    play_at_random(practice, random, random.randint(0, 20))

    download, of_practice = (get(client, "replay_download", each).json() for each in (match, practice))

    assert_same(played(download), download)
    assert_same(played(of_practice), of_practice)
    if not (is_patched or SHIPPED.formats[game_format].purse):  # That release had no builds.
        assert_same(played(as_in_first_release(download)), download)


def test_the_download_spells_out_points_and_net_deals(client, player, played):
    match = service.start_bot_match(
        player=player, bot="easy", game_format="quick", spells=("flash", "heal"), patch=RICH
    )
    while not engine.is_shopping(state := service.current_play(match.pk).state.under(RICH), "blue"):
        steps.play(match, ("RECALL", "RETREAT"))
    turn = state.turn + 1
    service.carry_out(match.pk, Learn("blue", turn, "Q", 1))
    service.carry_out(match.pk, Sell("blue", turn, 1, "dorans_blade"))
    service.carry_out(match.pk, Buy("blue", turn, 2, "pickaxe"))
    service.carry_out(match.pk, Undo("blue", turn, 3))
    service.carry_out(match.pk, Buy("blue", turn, 4, "boots"))
    service.carry_out(match.pk, Sell("blue", turn, 5, "boots"))
    service.carry_out(match.pk, Buy("blue", turn, 6, "long_sword"))
    service.carry_out(match.pk, Choose("blue", turn, "WAIT", Decision("RETREAT")))
    service.carry_out(match.pk, Surrender("blue"))

    download = get(client, "replay_download", match).json()

    assert download["turns"][-1]["prepared"]["blue"] == {
        "learn": ["Q"],
        "sell": ["dorans_blade"],
        "buy": ["long_sword"],
    }
    assert_same(played(download), download)
    with pytest.raises(RuleError, match=f"lacks the numbers of patch {match.patch_id}.*Download it again"):
        played(as_in_first_release(download))


def test_a_match_that_the_rules_end_plays_to_that_ending(client, bot_match, played):
    steps.farm_to_the_end(bot_match)
    download = get(client, "replay_download", bot_match).json()
    assert download["result"]["reason"] in {"cs", "tower"}
    assert_same(played(download), download)


def test_a_match_lost_on_time_plays_to_that_ending(client, duel, clock, played):
    steps.choose(duel, blue="RETREAT", red="RETREAT")
    while not service.current_play(duel.pk).ending:
        if not service.current_play(duel.pk).blue.choice:
            steps.choose(duel, blue="RETREAT")
        clock.pass_time(60)

    download = get(client, "replay_download", duel).json()

    assert download["result"] == {"winner": "blue", "reason": "timeout"}
    assert_same(played(download), download)


def test_the_command_plays_a_long_indented_download_and_says_where_an_edited_one_parts(client, finished):
    download = get(client, "replay_download", finished).json()
    long = json.dumps(download, indent=2).encode() + b" " * 2**20
    assert run("play", "-", scenario=long).stdout.decode().splitlines()[-1] == "Winner: red (surrender)"

    download["turns"][2]["choices"]["blue"] = "RETREAT"
    done = run("play", "-", "--json", scenario=download)

    assert len(done.stdout.splitlines()) == 2
    assert complaint(done).startswith("error: turn 2: the position is not the one in the file. The file was")


def test_an_old_file_of_a_practice_match_says_what_it_lacks(client, finished, played):
    download = as_in_first_release(get(client, "replay_download", finished).json())
    with pytest.raises(RuleError, match="began after turn 3, and the file lacks that position"):
        played(download | {"turns": download["turns"][3:]})
