from collections import Counter
from functools import reduce
from random import Random

import pytest

import engine
from engine import BLUE, OPPONENT, RED, SIDES, Call, Loadout
from engine.bots import (
    FIRST_HONESTY,
    bot_call,
    bot_named,
    habit_read,
    hear,
    honesty_after,
    is_call_due,
    with_bet,
)
from engine.bots.calling import TALKERS
from engine.bots.duel import play_out
from engine.rules.calls import is_true
from tests.engine.battle import FULL_KIT, face_off, lee_sin

CHAMPIONS = list(engine.shipped_patch().champions)


def ids(state, side):
    return [each.id for each in engine.offered_calls(state, side)]


def close_fight():
    return face_off(6, lee_sin(**FULL_KIT), lee_sin(**FULL_KIT)).state


def brawl(seed, blue="normal", red="normal"):
    loadouts = (Loadout(CHAMPIONS[(seed + step) % len(CHAMPIONS)]) for step in (0, 1 + seed // 6))
    return play_out(engine.new_match("brawl", *loadouts), bot_named(blue), bot_named(red), Random(seed))


def heard_after(claim, *truths):
    return hear(
        claim, reduce(lambda so_far, each: honesty_after(so_far, was_true=each), truths, FIRST_HONESTY)
    )


@pytest.mark.parametrize(
    ("call", "mine", "theirs", "verdict"),
    [
        ("guess:Q", "WAIT", "Q1_CAST", "called"),
        ("guess:Q", "WAIT", "ALL_IN+Q1_CAST", "called"),
        ("guess:in", "WAIT", "ALL_IN+Q1_CAST", "called"),
        ("guess:Q", "Q1_CAST", "ALL_IN", "missed"),
        ("guess:back", "WAIT", "FLASH", "called"),
        ("guess:dodge", "WAIT", "RETREAT", "missed"),
        ("announce:Q", "Q1_CAST", "MV_DODGE", "kept"),
        ("announce:Q", "WAIT", "MV_DODGE", "fooled"),
        ("announce:in", "WAIT", "RETREAT", "fooled"),
        ("announce:in", "WAIT", "WAIT", "bluffed"),
        ("announce:farm", "WAIT", "ALL_IN", "kept"),
        ("announce:farm", "ALL_IN", "WAIT", "fooled"),
        ("announce:farm", "Q1_CAST", "MV_DODGE", "bluffed"),
    ],
)
@pytest.mark.parametrize("side", SIDES)
def test_the_reveal_judges_a_call(call, mine, theirs, verdict, side):
    state, choices = close_fight(), {side: mine, OPPONENT[side]: theirs}
    report = engine.resolve(state, choices[BLUE], choices[RED]).report

    assert engine.judge_call(Call(side, *call.split(":")), state, report).verdict == verdict


def test_the_list_is_short_fits_the_position_and_is_never_about_a_hidden_champion():
    listed = hidden = 0
    for turn in (
        turn for seed in range(6) for turn in brawl(seed, "random", "normal" if seed % 2 else "habit:BUSH_IN")
    ):
        state, calls = turn.before, engine.offered_calls(turn.before, BLUE)
        listed, hidden = listed + bool(calls), hidden + bool(turn.report.unseen)

        assert not (calls and (turn.report.unseen or state.blue.champion.hidden or state.red.champion.hidden))
        assert max(Counter(each.kind for each in calls).values(), default=0) <= 4
        for call in calls:
            offered = engine.choices(state, call.subject)
            assert any(is_true(call.claim, state, call.subject, each) for each in offered), call
    assert listed > 30
    assert hidden > 0


def test_a_skill_learned_in_secret_changes_neither_list():
    state = face_off(6, lee_sin(level=1), lee_sin(level=1)).state

    lists = [[ids(engine.learn(state, RED, slot), side) for side in SIDES] for slot in "QWE"]

    assert lists == [[ids(state, side) for side in SIDES]] * 3
    assert "guess:Q" in ids(state, BLUE)


def test_each_rival_is_as_honest_as_stated_and_never_calls_two_turns_running():
    turns = [turn for seed in range(6) for turn in brawl(seed) if engine.can_call(turn.before)]
    for character, talker in TALKERS.items():
        truths = []
        for seed, turn in enumerate(turns * 3):
            decision = engine.bots.Decision(turn.report.red)
            call = bot_call(character, seed, engine.view(turn.before, RED), RED, decision, None)
            if call:
                truths.append(engine.judge_call(call, turn.before, turn.report).verdict == "kept")
        due = [turn for turn in range(1, 201) if is_call_due(character, 1, turn)]

        assert len(truths) > 80
        assert sum(truths) / len(truths) == pytest.approx(talker.honesty, abs=0.1), character
        assert len(due) == pytest.approx(200 / talker.every, abs=2)
        assert not set(due) & {turn + 1 for turn in due}


def test_belief_is_earned_slowly_and_a_liar_has_none():
    beliefs = [heard_after("Q", *[True] * count).belief for count in range(4)]

    assert beliefs == sorted(set(beliefs))
    assert heard_after("Q", False) is None
    assert heard_after("Q", *[True] * 9, False).belief < beliefs[0]
    assert heard_after("Q", False, False, False, False, True) is None


def test_the_hard_bot_punishes_an_announcer_who_has_always_been_honest():
    """What the bot's mix does against the choice that was announced, by damage dealt less damage taken."""
    bot, state = bot_named("hard"), close_fight()

    def trade(choice, heard):
        mix = bot.decide(engine.view(state, RED), RED, Random(0), heard=heard).mix
        reports = {reply: engine.resolve(state, choice, reply).report for reply in mix}
        return sum(
            mix[each] * (report.damage_by(RED) - report.damage_by(BLUE)) for each, report in reports.items()
        )

    gains = [
        trade(choice, heard_after(claim, True, True, True)) - trade(choice, None)
        for claim, choice in (("Q", "Q1_CAST"), ("farm", "WAIT"), ("dodge", "MV_DODGE"))
    ]

    assert min(gains) > -1
    assert sum(gains) > 50


@pytest.mark.parametrize("name", ["easy", "normal"])
def test_a_plain_bot_sidesteps_a_skillshot_that_it_believes_in(name):
    view = engine.view(close_fight(), RED)

    def dodges(heard):
        decisions = (bot_named(name).decide(view, RED, Random(seed), heard=heard) for seed in range(40))
        return sum(each.choice == "MV_DODGE" for each in decisions)

    assert dodges(None) < 5 < dodges(heard_after("Q")) < 25 < dodges(heard_after("Q", True, True, True))


def bets_against(choose, turns=10):
    """The hard bot's bets, and what blue chose on each turn."""
    state, memory, seen, bets, chosen = engine.new_match("standard"), None, None, {}, {}
    for number in range(1, turns + 1):
        decision = bot_named("hard").decide(engine.view(state, RED), RED, Random(number), memory, seen)
        state, memory = decision.prepare(state, RED), decision.memory
        seen = chosen[number] = choose(number, engine.choices(state, BLUE))
        state = engine.resolve(state, seen, decision.choice).after
        bets = with_bet(bets, memory, number, seen)
    return bets, chosen


def test_the_hard_bot_names_a_habit_only_with_turns_that_show_it():
    bets, chosen = bets_against(lambda number, _: "MV_DODGE" if number == 9 else "RETREAT")

    choice, record = habit_read(bets)

    assert choice == "RETREAT"
    assert record.made == record.won + 1
    assert {chosen[turn] for turn in record.turns} == {"RETREAT"}


def test_the_hard_bot_finds_no_habit_in_a_player_who_has_none():
    cycle = ("RETREAT", "MV_DODGE", "WAIT", "HARASS_POS")

    bets, _ = bets_against(
        lambda number, offered: cycle[number % 4] if cycle[number % 4] in offered else offered[0]
    )

    assert habit_read(bets) is None
