import json
import subprocess
import sys

import numpy as np
import pytest

from engine import new_match
from engine.bots.judges.network import Network, logistic
from engine.lab.fitting import _gradients, _untrained
from engine.lab.shares import Share
from engine.lab.sound_play import SoundMatch, calibration


def run(*arguments):
    return subprocess.run(
        [sys.executable, "-m", "engine", *arguments], capture_output=True, text=True, check=False
    )


def test_health_prints_each_target_and_fails_when_one_is_missed():
    met = run("health", "--only", "farming", "--json")
    # One match cannot end in three ways.
    missed = run("health", "--only", "endings", "--quick", "1", "--standard", "1")

    assert (met.returncode, [json.loads(line)["met"] for line in met.stdout.splitlines()]) == (
        0,
        [True, True],
    )
    assert missed.returncode == 1
    assert "MISSED rivals' matches won by" in missed.stdout


def test_an_unknown_check_is_one_line_of_error():
    result = run("health", "--only", "vibes")

    assert (result.returncode, len(result.stderr.splitlines())) == (2, 1)


def test_fit_writes_an_evaluation_that_plays(tmp_path):
    result = run("fit", "--rounds", "1", "--matches", "2", "--out", str(tmp_path / "new.npz"))

    with (tmp_path / "new.npz").open("rb") as file:
        assert Network.load(file).chances([new_match()], "blue")[0] == 0.5
    assert "round 1" in result.stdout


def test_the_gradients_are_those_of_the_cross_entropy():
    random = np.random.default_rng(1)
    network, inputs, targets = _untrained(5, random), random.normal(size=(2, 9, 5)), random.random(9)

    def loss():
        chances = logistic(network.log_odds(inputs))
        return -np.mean(targets * np.log(chances) + (1 - targets) * np.log(1 - chances))

    for weights, gradient in zip(vars(network).values(), _gradients(network, inputs, targets), strict=True):
        before = loss()
        weights.flat[2] += 1e-6
        assert (loss() - before) / 1e-6 == pytest.approx(gradient.flat[2], abs=1e-5)


def test_intervals():
    share = Share.of_matches(180, 200)

    assert (round(share.low, 3), round(share.high, 3)) == (0.851, 0.934)
    assert Share.of_turns([(5, 10), (10, 20)]) == Share(0.5, 0.5, 0.5)


def test_calibration_shows_an_overconfident_evaluation():
    matches = [SoundMatch([0.95], score) for score in (1, 1, 1, 0)]

    low, high = calibration(matches)

    assert (high.predicted, high.won.value, low.won.value) == (pytest.approx(0.95), 0.75, 0.25)
