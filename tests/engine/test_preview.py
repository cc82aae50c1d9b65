"""A preview and a menu's marks say what the turn then does, and know no secret."""

from itertools import cycle, islice
from random import Random

import pytest
from msgspec.structs import replace

import engine
from engine import BLUE, OPPONENT, RED, SIDES, Loadout, Reply
from engine.bots.duel import play_out
from engine.model import distance, mirror, shown
from engine.model.events import Attack, Hurt, Shielded
from engine.model.lane import ENEMY_TOWER
from engine.rules.preview.lethality import Lethality
from engine.rules.trials import Trials
from matches import story
from tests.engine.battle import face_off, fielding, lane, lee_sin
from tests.engine.test_properties import Survivor
from tests.story.matches import climb_brawl

PATCH = engine.shipped_patch()
ahri, darius, zed = map(fielding, ("ahri", "darius", "zed"))


@pytest.fixture(scope="module")
def turns():
    """Of seeded random matches: each champion on each side in each format, as it starts and at level 9.

    Then some with the climb's items.
    """
    random, played, champions = Random(17), [], list(PATCH.champions)
    for number, game_format in enumerate(PATCH.balance.formats):
        for level in (None, 9):
            others = islice(cycle(champions), number + bool(level) * 2, None)
            for pair in zip(champions, others, strict=False):
                blue, red = (
                    Loadout(champion=each, level=level, spells=tuple(random.sample(list(PATCH.spells), 2)))
                    for each in pair
                )
                match = list(
                    play_out(engine.new_match(game_format, blue, red), Survivor(), Survivor(), random)
                )
                played += [*match[:-2][:40:4], *match[-2:]]
    return played + [turn for seed in range(3) for turn in climb_brawl(seed)[::-3][:5]]


def lost(turn, side):
    """By the report, as a player would add it up."""
    events = turn.report.events
    harm = sum(each.damage for each in events if isinstance(each, Attack) and each.by != side)
    harm += sum(each.damage for each in events if isinstance(each, Hurt) and each.by == side)
    return harm - sum(each.amount for each in events if isinstance(each, Shielded) and each.by == side)


def played(state, side, choice, reply):
    for slot in reply.learn:
        state = engine.learn(state, OPPONENT[side], slot)
    return engine.resolve(state, **{side: choice, OPPONENT[side]: reply.choice})


def figures(turn, side):
    winner = turn.after.outcome and turn.after.outcome.winner
    return (
        pytest.approx(lost(turn, OPPONENT[side]), abs=0.501),
        pytest.approx(lost(turn, side), abs=0.501),
        turn.after.team(side).cs - turn.before.team(side).cs,
        {side: "win", OPPONENT[side]: "loss"}.get(winner, winner),
    )


def test_every_row_is_the_turn_that_follows(turns):
    for turn, side in zip(turns, cycle(SIDES), strict=False):
        state, choice, foe = turn.before, turn.report.choice(side), OPPONENT[side]
        preview = engine.preview(engine.view(state, side), side, choice)
        for language in story.LANGUAGES:
            story.preview_words(language, PATCH, *(team.champion.id for team in state.teams(side)), preview)
        if state.team(foe).seen:
            assert preview.doubt or state.team(foe).champion.away
            continue

        listed = [reply for row in preview.rows for reply in row.replies] + list(preview.left_out)
        assert sorted(each.choice for each in listed if not each.learn) == sorted(engine.choices(state, foe))
        assert len(preview.rows) == 5 or not preview.left_out
        for row in preview.rows:
            told = row.result
            for reply in row.replies:
                after = played(state, side, choice, reply)
                assert (told.dealt, told.taken, told.cs, told.ending) == figures(after, side), (choice, reply)
            me, enemy = (
                team.champion for team in played(state, side, choice, row.replies[0]).after.teams(side)
            )
            assert row.sketch.me.ends == me.at or me.away or state.team(side).champion.away
            assert row.sketch.foe.ends == mirror(enemy.at) or enemy.away or state.team(foe).champion.away
        best, worst = preview.rows[0].result, preview.rows[-1].result
        for reply in preview.left_out if not (best.ending or worst.ending) else ():
            after = played(state, side, choice, reply)
            margin = shown(lost(after, foe)) - shown(lost(after, side))
            assert not after.after.outcome or after.after.outcome.winner == "draw"
            assert worst.dealt - worst.taken - 1 <= margin <= best.dealt - best.taken + 1


def past_shields(turn, side):
    shields = (each for each in turn.report.events if isinstance(each, Shielded) and each.by != side)
    return turn.report.damage_by(side) - sum(each.amount for each in shields)


def test_marks_are_true(turns):
    met = set()
    for turn, side in zip(turns, cycle(SIDES), strict=False):
        view, foe = engine.view(turn.before, side), OPPONENT[side]
        replies = [Reply(each) for each in engine.choices(view, foe) if "+" not in each]
        known = view.team(side).champion.kit(PATCH).choices
        for choice, marks in engine.marks(view, side).items():
            met.update(marks)
            calm = played(view, side, choice, replies[0]).after.team(side)
            assert ("tower" in marks) == (distance(calm.champion.at, ENEMY_TOWER) <= PATCH.tower_range), (
                choice
            )
            if choice.startswith("CS_") and len(marks) < 2:
                assert ("last_hit" in marks) == (calm.cs > view.team(side).cs)
            if "kill" in marks or (turn.after.outcome and known[choice].offensive):
                results = [played(view, side, choice, reply) for reply in replies]
                deaths = [each for each in results if not each.after.team(foe).champion.hp]
                health = engine.frame(view).side(foe)
                by_me = [each for each in deaths if past_shields(each, side) >= health.hp]
                assert deaths if "kill" in marks else not by_me or health.hidden, choice

    assert met == {"kill", "tower", "last_hit"}


def test_the_ceiling_on_damage_hides_no_kill(turns):
    def is_lethal(state, side, choice, hp):
        trials = Trials(state, side)
        trials.foe.hp = hp
        lethality = Lethality(trials)
        assert lethality.of(choice) == lethality.kills(choice), (choice.id, hp)
        return lethality.of(choice)

    answers = set()
    for turn, side in zip(turns[::2], cycle(SIDES), strict=False):
        me, foe = (team.champion for team in turn.before.teams(side))
        offered = map(me.kit(turn.before.patch).choices.get, engine.choices(turn.before, side))
        for choice in (each for each in offered if each.offensive):
            answers |= {is_lethal(turn.before, side, choice, foe.hp // part or 1) for part in (3, 9)}

    assert answers == {True, False}


def test_a_kill_that_needs_the_opponent_to_get_far_away_is_marked():
    start = lane(
        fielding("jayce")(level=11, E=1, items=("marksmans_lens",), at=(35, 12)),
        zed(at=(37, 12)),
        minions="none",
    )
    near, far = (start.play("E_CAST", reply).state for reply in ("WAIT", "RETREAT"))
    between = start.state.red.champion.hp - (near.red.champion.hp + far.red.champion.hp) // 2
    low = start.where(RED, hp=between)

    assert low.play("E_CAST", "WAIT").red.hp > 0 == low.play("E_CAST", "RETREAT").red.hp
    assert "kill" in engine.marks(engine.view(low.state, BLUE), BLUE)["E_CAST"]


def test_states_that_differ_only_in_a_secret_give_the_same_preview_and_marks(turns):
    def shown_to_blue(state, choice):
        view = engine.view(state, BLUE)
        return engine.preview(view, BLUE, choice), engine.marks(view, BLUE)

    kinds = set()
    for turn in turns:
        state, red = turn.before, turn.before.red.champion
        if seen := state.red.seen:
            kinds.add("hidden" if seen.hidden else "spent")
            other = replace(red, hp=1, energy=0, items=(), ranks={}, at=(18, 5)) if seen.hidden else seen
            twin = replace(state, red=replace(state.red, champion=other, seen=seen if seen.hidden else None))
            assert shown_to_blue(state, turn.report.blue) == shown_to_blue(twin, turn.report.blue)

    assert kinds == {"hidden", "spent"}


def row_for(start, choice, reply, side=BLUE):
    preview = engine.preview(start.view(side), side, choice)
    return next(row for row in preview.rows if Reply(reply) in row.replies)


def test_zeds_shuriken_after_his_shadow_is_worth_half_where_only_one_reaches():
    start = face_off(16, zed(Q=1, W=1), lee_sin(Q=1)).play("WAIT+W1_CAST", "WAIT").where(BLUE, at=(17, 12))
    both, one = row_for(start, "Q_CAST", "PRESS"), row_for(start, "Q_CAST", "WAIT")

    assert one.result.reason == "shadow_only"
    assert [shot.result for shot in one.sketch.shots] == ["missed", "hit"]
    assert one.result.dealt == shown(start.play("Q_CAST", "WAIT").attack().damage) == both.result.dealt / 2


def test_darius_too_close_only_grazes():
    start = face_off(7, darius(Q=1), lee_sin(Q=1))
    blade, handle = row_for(start, "Q_CAST", "WAIT").result, row_for(start, "Q_CAST", "ALL_IN").result

    assert handle.reason == "too_close"
    assert handle.dealt == shown(start.play("Q_CAST", "ALL_IN").attack().damage) < blade.dealt / 2


def test_the_minions_of_a_foe_who_only_waits_are_counted():
    start = lane(lee_sin(Q=1), lee_sin(Q=1))
    told = row_for(start, "ALL_IN", "WAIT").result

    assert told.reason == "minions"
    assert told.taken == told.amount == shown(start.play("ALL_IN", "WAIT").hurt(BLUE, "minions")) > 0


def test_zed_on_top_of_ahri_is_shown_as_covered():
    start = lane(zed(Q=1, at=(35, 12)), ahri(E=1, at=(36, 12)))
    row = row_for(start, "E_CAST", "WAIT", RED)

    (charm,) = row.sketch.shots
    assert (row.result.reason, row.result.dealt, charm.result) == ("fails.cover", 0, "blocked")
    assert row.sketch.foe.cover == charm.blocker is not None


def test_an_unspent_point_is_tried_on_each_skill_and_a_hidden_foe_is_a_guess():
    fresh = engine.preview(lane(lee_sin(Q=1, hp=20)).view(BLUE), BLUE, "PRESS")
    lurking = lane(lee_sin(Q=1), lee_sin(Q=1, hp=1)).play("WAIT", "BUSH_IN")

    assert fresh.doubt == "skill_points"
    assert any(Reply("Q1_CAST", ("Q",)) in row.replies and row.result.ending == "loss" for row in fresh.rows)
    assert engine.preview(lurking.view(BLUE), BLUE, "RETREAT").doubt == "hidden"
    assert not any("kill" in marks for marks in engine.marks(lurking.view(BLUE), BLUE).values())
