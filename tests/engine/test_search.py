from random import Random

import numpy as np
import pytest

import engine
from engine import BLUE, RED
from engine.bots import Memory, bot_named
from engine.bots.judges.features import is_sharp
from engine.bots.judges.hand_set import hand_set_judge
from engine.bots.judges.network import inputs_of, shipped_network
from engine.bots.lookahead import solve_deeply
from engine.bots.search.solver import equilibrium
from engine.bots.search.turn import game_at
from tests.engine.battle import face_off, lane, lee_sin, patch_with

ARMED = {"level": 3, "Q": 1, "W": 1, "E": 1}


def chance(position, side=BLUE):
    return shipped_network().chances([position.state], side)[0]


def game(position):
    return game_at(position.state, BLUE, hand_set_judge)


@pytest.mark.parametrize(
    ("payoffs", "mix"),
    [
        ([[0, -1, 1], [1, 0, -1], [-1, 1, 0]], [1 / 3] * 3),
        ([[2, -1], [-1, 1]], [0.4, 0.6]),
        ([[1, -1], [-1, 1], [-2, -2]], [0.5, 0.5, 0]),
        ([[0, 5], [1, 2]], [0, 1]),
        ([[7]], [1]),
    ],
)
def test_the_solver_finds_the_equilibrium_of_known_games(payoffs, mix):
    assert equilibrium(np.array(payoffs, dtype=float))[0] == pytest.approx(mix)


@pytest.mark.parametrize("gap", [2, 7, 14, 24])
def test_the_part_of_the_matrix_that_is_played_out_gives_the_equilibrium_of_the_whole(gap):
    lazy, whole = (game(face_off(gap, lee_sin(**ARMED, hp=500), lee_sin(**ARMED))) for _ in range(2))
    whole.fill(range(len(whole.own)), range(len(whole.replies)))

    solution = lazy.solve()

    assert (solution.mix @ whole.payoffs).min() == pytest.approx(solution.value, abs=2e-4)
    assert (whole.payoffs @ solution.reply_mix).max() == pytest.approx(solution.value, abs=2e-4)
    assert lazy.work < whole.work


def test_a_sharp_position_is_searched_further_and_a_calm_one_is_not():
    cornered = lee_sin(**ARMED, hp=330, at=(57, 12), spells=("ignite", "heal"))
    fight = lane(lee_sin(**ARMED, at=(40, 12)), cornered)
    calm = lane(lee_sin(Q=1, at=(3, 12)), lee_sin(Q=1, at=(57, 12)))

    assert is_sharp(fight.state)
    assert solve_deeply(game(fight)).value != game(fight).solve().value
    assert solve_deeply(game(fight), budget=0).value == game(fight).solve().value
    assert solve_deeply(game(calm)).value == game(calm).solve().value


def test_the_evaluation_is_fair_and_knows_what_is_good():
    assert chance(lane()) == 0.5
    for better in ({"cs": 12}, {"level": 3}):
        assert chance(lane(lee_sin(**better))) > 0.55
    for worse in ({"hp": 200}, {"tower_hp": 200}):
        assert chance(lane(lee_sin(**worse))) == pytest.approx(chance(lane(red=lee_sin(**worse)), RED))
        assert chance(lane(lee_sin(**worse))) < 0.48


def test_the_features_follow_the_balance_data():
    deadly = patch_with({"champions.lee_sin.skills.Q.amounts.damage.base": [400] * 5})
    shorter = patch_with({"formats.standard.cs_to_win": 14})

    def position(patch, **blue):
        return lane(lee_sin(Q=1, **blue), lee_sin(W=1, hp=450), patch=patch)

    assert not np.array_equal(inputs_of([position(deadly).state]), inputs_of([position(None).state]))
    assert (is_sharp(position(deadly).state), is_sharp(position(None).state)) == (True, False)
    assert chance(position(shorter, cs=12)) > chance(position(None, cs=12))


def remembering(*choices, offered=("WAIT", "PRESS", "RETREAT")):
    memory = Memory()
    for choice in choices:
        memory = memory.expecting("calm", list(offered)).after(choice)
    return memory.expecting("calm", list(offered))


def test_trust_grows_with_the_evidence_and_not_for_an_opponent_who_mixes():
    trusts = [remembering(*["PRESS"] * times).trust for times in (0, 2, 4, 10)]

    assert trusts == sorted(trusts)
    assert (trusts[0], remembering(*["PRESS"] * 10).guess.called) == (0, "PRESS")
    assert remembering(*["PRESS", "WAIT", "RETREAT"] * 10).trust == 0


def test_a_baited_bot_falls_back():
    habit = ["PRESS"] * 10

    assert remembering(*habit, "RETREAT").trust < remembering(*habit).trust / 2
    assert remembering(*habit, "RETREAT", "WAIT").trust < 0.05


def test_what_it_could_not_see_is_not_counted():
    assert remembering(None, None).tallies == {}


def test_the_hard_bot_learns_to_shoot_a_player_who_always_steps_forward():
    position, bot, memory, shots = lane(lee_sin(Q=1), lee_sin(E=1)), bot_named("hard"), None, []
    for seed in range(16):
        decision = bot.decide(position.view(BLUE), BLUE, Random(seed), memory, "PRESS")
        memory = decision.memory
        shots.append(position.play(decision.choice, "PRESS").red.hp < position.red.hp)

    assert memory.guess.called == "PRESS"
    assert all(shots[-6:])


def test_a_hidden_opponents_choices_never_reach_its_memory():
    state, bot = lane(lee_sin(Q=1), lee_sin(at=(30, 5))).state, bot_named("hard")
    first = bot.decide(engine.view(state, BLUE), BLUE, Random(1))
    turn = engine.resolve(state, "WAIT", "BUSH_IN")

    second = bot.decide(
        engine.view(turn.after, BLUE), BLUE, Random(1), first.memory, engine.witnessed(turn.report, BLUE).red
    )

    assert second.memory.tallies == {}
