"""`play`: run a scenario or a match's download, and print each turn."""

import json
from collections.abc import Iterator

import msgspec

from engine.downloads import FORMAT, Download, Result
from engine.frames import BuffFrame, frame
from engine.model.errors import RuleError
from engine.model.events import Event, Report
from engine.model.lane import SIDES
from engine.model.state import State
from engine.rules.offers import choices
from engine.saving import SavedState
from engine.scenario import ScenarioFile, parse_as

MAX_SCENARIO_BYTES = 1 << 20
MAX_DOWNLOAD_BYTES = 64 << 20
_STANDARD_INPUT = 0


def play(file: str, *, as_json: bool) -> Iterator[str]:
    text, show = _read(file), _json_line if as_json else _account
    if _is_download(text):
        download = parse_as(text, Download)
        for count, (state, report) in enumerate(download.play(), 1):
            is_cut_short = count == len(download.turns) and not download.result.is_by_the_rules
            yield show(state, report, download.result if is_cut_short else None)
        return
    scenario = parse_as(text, ScenarioFile)
    state = scenario.position(scenario.rules())
    yield show(state, Report(state.turn, None, None, ()), None)
    for turn in scenario.play(state):
        yield show(turn.after, turn.report, None)


def _is_download(text: str) -> bool:
    """Told without decoding it, so that a damaged download gets a download's messages."""
    return f'"{FORMAT}"' in text


def _read(file: str) -> str:
    try:
        with open(_STANDARD_INPUT if file == "-" else file, "rb") as stream:  # noqa: PTH123
            data = stream.read(MAX_DOWNLOAD_BYTES + 1)
    except OSError as error:
        raise RuleError(f"cannot read {file!r}: {error.strerror}") from error
    _require_at_most(MAX_DOWNLOAD_BYTES, data)
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        raise RuleError(f"the file is not Unicode text: {error.reason} at byte {error.start}") from error
    if not _is_download(text):
        _require_at_most(MAX_SCENARIO_BYTES, data)
    return text


def _require_at_most(size: int, data: bytes) -> None:
    if len(data) > size:
        raise RuleError(f"the file is larger than {size} bytes")


def _json_line(state: State, report: Report, result: Result | None) -> str:
    line = msgspec.to_builtins(frame(state)) | (msgspec.to_builtins(result) if result else {})
    for side in SIDES:
        line[side] |= {"chose": report.choice(side), "choices": choices(state, side)}
    return msgspec.json.encode(line | {"events": report.events, "state": SavedState.of(state)}).decode()


def _account(state: State, report: Report, result: Result | None) -> str:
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
    end = result or picture
    if end.reason:
        verdict = {None: "No result", "draw": "A draw"}.get(end.winner, f"Winner: {end.winner}")
        lines.append(f"{verdict} ({end.reason})")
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
