"""`play`: run a scenario and print each turn."""

import json
from collections.abc import Iterator

import msgspec

from engine.frames import BuffFrame, frame
from engine.model.errors import RuleError
from engine.model.events import Event, Report
from engine.model.lane import SIDES
from engine.model.state import State
from engine.rules.offers import choices
from engine.saving import SavedState
from engine.scenario import parse_scenario_file

MAX_FILE_BYTES = 1 << 20
_STANDARD_INPUT = 0


def play(file: str, *, as_json: bool) -> Iterator[str]:
    scenario = parse_scenario_file(_read(file))
    state = scenario.position(scenario.rules())
    show = _json_line if as_json else _account
    yield show(state, Report(state.turn, None, None, ()))
    for turn in scenario.play(state):
        yield show(turn.after, turn.report)


def _read(file: str) -> str:
    try:
        with open(_STANDARD_INPUT if file == "-" else file, "rb") as stream:  # noqa: PTH123
            data = stream.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise RuleError(f"cannot read {file!r}: {error.strerror}") from error
    if len(data) > MAX_FILE_BYTES:
        raise RuleError(f"the file is larger than {MAX_FILE_BYTES} bytes")
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        raise RuleError(f"the file is not Unicode text: {error.reason} at byte {error.start}") from error


def _json_line(state: State, report: Report) -> str:
    line = msgspec.to_builtins(frame(state))
    for side in SIDES:
        line[side] |= {"chose": report.choice(side), "choices": choices(state, side)}
    return msgspec.json.encode(line | {"events": report.events, "state": SavedState.of(state)}).decode()


def _account(state: State, report: Report) -> str:
    picture = frame(state)
    lines = [
        f"Turn {state.turn}: blue {report.blue}, red {report.red}" if report.blue else f"Turn {state.turn}"
    ]
    lines += [f"  {_describe(event)}" for event in report.events]
    for side in SIDES:
        each = picture.side(side)
        lines.append(
            f"  {side:4} level {each.level}, health {each.shown_hp}/{each.shown_max_hp}, "
            + ("" if each.resource == "none" else f"{each.resource} {each.shown_energy}, ")
            + f"CS {each.cs}, gold {each.shown_gold}, "
            f"tower {each.shown_tower_hp}, at {each.at}"
            + (", hidden" if each.hidden else ", at base" if each.away else "")
            + "".join(f", {_buff(buff)}" for buff in each.buffs)
        )
    if picture.winner:
        lines.append(
            f"{'A draw' if picture.winner == 'draw' else f'Winner: {picture.winner}'} ({picture.reason})"
        )
    return "\n".join(lines)


def _buff(buff: BuffFrame) -> str:
    return buff.tag + (f" x{buff.stacks}" if buff.stacks > 1 else "") + (f" at {buff.at}" if buff.at else "")


def _describe(event: Event) -> str:
    fields = msgspec.to_builtins(event)
    subject = f"{fields.pop('by')} {fields.pop('type').replace('_', ' ')}"
    details = (
        name if value is True else f"{name} {round(value, 1) if isinstance(value, float) else value}"
        for name, value in fields.items()
    )
    return f"{subject}: {', '.join(details)}"
