import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import engine
from engine import RuleError
from engine.scenario import parse_scenario
from tests.engine.battle import edited, lane, lee_sin, near

ROOT = Path(__file__).parents[2]
COMMAND = [sys.executable, "-m", "engine"]
MANUAL = (ROOT / "docs/scenarios.md").read_text(encoding="utf-8")
EXAMPLE, EXAMPLE_LINE = re.findall(r"```json\n(.*?)```", MANUAL, re.DOTALL)[:2]


def run(*arguments, scenario=b""):
    data = scenario if isinstance(scenario, bytes) else json.dumps(scenario).encode()
    return subprocess.run([*COMMAND, *arguments], input=data, capture_output=True, cwd=ROOT, check=False)


def lines_of(done):
    assert (done.returncode, done.stderr) == (0, b"")
    return [json.loads(line) for line in done.stdout.splitlines()]


def play(scenario):
    return lines_of(run("play", "-", "--json", scenario=scenario))


def complaint(done):
    (line,) = done.stderr.decode().splitlines()
    assert done.returncode == 2
    return line


def saved_state(changes=()):
    fight = lane(lee_sin(Q=1), lee_sin(at=(37, 5))).play("Q1_BUSH", "BUSH_IN")
    return edited(json.loads(engine.dump_state(fight.state)), changes)


def excerpt(actual, shown):
    return {key: excerpt(actual[key], shown[key]) for key in shown} if isinstance(shown, dict) else actual


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_manuals_example_prints_the_manuals_line(tmp_path, encoding):
    (file := tmp_path / "결투 1.json").write_text(EXAMPLE, encoding=encoding, newline="\r\n")
    lines = lines_of(run("play", str(file), "--json"))

    assert [line["turn"] for line in lines] == [0, 1, 2]
    assert excerpt(lines[1], json.loads(EXAMPLE_LINE)) == json.loads(EXAMPLE_LINE)
    assert "Q2_CAST" in lines[1]["blue"]["choices"]


def test_without_json_it_gives_an_account():
    account = run("play", "-", scenario=EXAMPLE.encode()).stdout.decode()

    assert "Turn 1: blue Q1_CAST, red PRESS" in account
    assert "damage 48.9" in account


def test_the_account_rounds_as_the_screen_does():
    account = run("play", "-", scenario={"red": {"hp": 0.4, "gold": 49.6}}).stdout.decode()

    assert re.search(r"red .* health 1/.* gold 49,", account)


def test_it_stops_when_the_match_ends():
    lines = play({"red": {"hp": 1}, "turns": [["ALL_IN", "WAIT"], ["WAIT", "WAIT"]]})

    assert [(line["winner"], line["reason"]) for line in lines] == [(None, None), ("blue", "kill")]


def test_a_turn_may_list_preferences_learn_and_buy():
    farm = ["CS_SAFE", "WAIT"]
    shop = {"choice": "WAIT", "learn": ["W"], "buy": ["boots"]}
    last = play({"blue": {"at": [5, 12], "gold": 300}, "turns": [["RECALL", farm]] * 3 + [[shop, farm]]})[-1]

    assert (last["blue"]["skills"]["W"], last["blue"]["items"][-1]) == (1, "boots")
    assert (last["blue"]["gold"], last["red"]["cs"]) == (near(4 * 6.12), 2)


def test_a_printed_state_resumes_the_match():
    scenario = json.loads(EXAMPLE)
    _, middle, end = play(scenario)

    assert play({"state": middle["state"], "turns": scenario["turns"][1:]})[-1] == end


@pytest.mark.parametrize(
    ("scenario", "message"),
    [
        (b"", "empty or ends too early"),
        (b'{\n"format": "quick",}', "line 2: JSON is malformed: trailing comma"),
        (b'{"format": "\xb0\xa1"}', "not Unicode"),
        (b"[" * 100_000, "Expected `object`"),
        (b" " * 2**20 + b"{}", "larger than"),
        ({"blue": {"hp": "full"}}, "$.blue.hp"),
        ({"red": {"mana\n": 1}}, "unknown field `mana"),
        ({"turns": [["WAIT"]]}, "$.turns[0]"),
        ({"turns": [["WAIT", "WAIT"], ["R_CAST", "WAIT"]]}, "turn 2: blue is not offered 'R_CAST'"),
        ({"state": saved_state({"blue.champion.swing_carry": 10**15})}, "state.blue.champion.swing_carry"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_gets_one_line_and_status_two(scenario, message):
    assert message in complaint(run("play", "-", "--json", scenario=scenario))


@pytest.mark.parametrize(
    ("scenario", "message"),
    [
        ({"format": "aram"}, "format: unknown 'aram'"),
        ({"blue": {"champion": "teemo"}}, "blue.champion: unknown 'teemo'"),
        ({"blue": {"spells": ["flash", "flash"]}}, "blue.spells: pick 2 different"),
        ({"blue": {"level": 19}}, "blue.level"),
        ({"blue": {"skills": {"R": 1}}}, "blue.skills.R: level 1 allows rank 0"),
        ({"blue": {"skills": {"Q": 1, "W": 1}}}, "blue.skills: 2 points spent at level 1"),
        ({"red": {"hp": 726}}, "red.hp: 726 is above the maximum of 725"),
        ({"red": {"at": [61, 12]}}, "$.red.at[0]"),
        ({"red": {"items": ["hat"]}}, "red.items: unknown 'hat'"),
        ({"state": saved_state(), "blue": {}}, "blue: cannot be given together with state"),
        ({"state": saved_state({"version": 2})}, "$.state.version"),
        ({"state": saved_state({"red.champion.hidden": True})}, "state.red.champion.hidden"),
        ({"state": saved_state({"red.champion.buffs.0.value": 1e308})}, "state.red.champion.buffs[0].value"),
        ({"state": saved_state({"red.waves.0.hp": []})}, "state.red.waves[0]"),
        ({"state": saved_state({"red.waves.0.head": 40})}, "passed each other"),
    ],
)
def test_an_impossible_position_is_refused_by_its_key(scenario, message):
    with pytest.raises(RuleError, match=re.escape(message)):
        parse_scenario(json.dumps(scenario)).position(engine.shipped_patch())


def test_a_whole_number_may_be_written_with_a_point():
    written = parse_scenario('{"blue": {"level": 3.0, "at": [2e1, 12.0], "hp": 99.5}}')

    assert (written.blue.level, written.blue.at, written.blue.hp) == (3, (20, 12), 99.5)
    with pytest.raises(RuleError, match=re.escape("$.blue.level")):
        parse_scenario('{"blue": {"level": 3.5}}')


def paths_in(data, prefix=""):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield from (
            paths_in(value, f"{prefix}{key}.") if isinstance(value, dict | list) else [f"{prefix}{key}"]
        )


ODD_VALUES = [
    None,
    True,
    -1,
    0,
    1,
    3,
    59,
    0.5,
    -(10**6),
    10**6,
    10**30,
    1e308,
    "",
    "slow",
    "max_hp",
    "haste",
    [],
]


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(
    st.dictionaries(st.sampled_from(list(paths_in(saved_state()))), st.sampled_from(ODD_VALUES), max_size=2)
)
def test_a_hand_edited_state_is_refused_or_playable(changes):
    try:
        state = parse_scenario(json.dumps({"state": saved_state(changes)})).position(engine.shipped_patch())
    except RuleError:
        return
    for choice in engine.choices(state, engine.BLUE):
        after = engine.resolve(state, choice, engine.choices(state, engine.RED)[-1]).after
        assert engine.frame(after).turn == state.turn + 1


def test_a_closed_pipe_ends_it_quietly():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "play", "-", "--json"], cwd=ROOT, **pipes) as process:
        process.stdout.close()
        process.stdin.write(EXAMPLE.encode())
        process.stdin.close()

        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_a_duel_sums_up_its_games_and_repeats_with_its_seed():
    arguments = "duel --blue normal@lee_sin --red habit:ALL_IN,PRESS --games 5 --seed 7 --format quick --json"
    (first,), (second,) = (lines_of(run(*arguments.split())) for _ in range(2))

    assert first["games"] == sum(first["wins"].values()) == sum(first["reasons"].values()) == 5
    assert first["turns"] > first["median_turns"] > 0 < first["cpu_seconds"]
    assert first | {"cpu_seconds": 0} == second | {"cpu_seconds": 0}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("play no-such-file.json", "cannot read 'no-such-file.json'"),
        ("duel --blue godlike", "unknown bot 'godlike'"),
        ("duel --red easy@teemo", "red.champion: unknown 'teemo'"),
        ("duel --red habit:ALLIN", "no choice 'ALLIN'"),
        ("duel --games 0", "--games"),
    ],
)
def test_a_bad_argument_gets_one_line_and_status_two(arguments, message):
    assert message in complaint(run(*arguments.split()))
