"""The hit tables side by side: a column for each kind of attack, and a row for each reply."""

from msgspec import Struct

from engine import BLUE, Patch
from engine.model import Point
from engine.model.events import Attack
from matches.guide.demonstrations import FARMING_SPOT, Minions, demonstrations
from matches.story import action_name, choice_words
from matches.story.book import book


class Reply(Struct, frozen=True):
    choice: str
    at: Point = FARMING_SPOT
    minions: Minions = "wave"


_REPLIES = (
    Reply("CS_SAFE"),
    Reply("CS_PUSH"),
    Reply("WAIT", minions="none"),
    Reply("HARASS_POS"),
    Reply("PRESS"),
    Reply("ALL_IN"),
    Reply("AA_CHAMP"),
    Reply("AA_TOWER", at=(20, 12)),
    Reply("RECALL", at=(50, 12)),
    Reply("MV_DODGE"),
    Reply("RETREAT"),
    Reply("BUSH_IN"),
    Reply("W1_MINION"),
    Reply("FLASH"),
)


class Column(Struct, frozen=True):
    champion: str
    action: str
    delivery: str
    example: str


class Cell(Struct, frozen=True):
    """`result` is an attack's, or "depends" if it changed with the distance."""

    result: str
    text: str


class Row(Struct, frozen=True):
    reply: str
    name: str
    remark: str
    cells: list[Cell]


class HitTable(Struct, frozen=True):
    columns: list[Column]
    rows: list[Row]


def hit_table(language: str, patch: Patch) -> HitTable:
    words, champion = book(language), patch.balance.default_champion
    columns = _columns(language, patch)
    remarks, rows = words.section("guide.remarks"), []
    for reply in _REPLIES:
        results = [_result(patch, column, reply) for column in columns]
        if any(results):
            cells = [
                Cell(result, words.say(f"guide.results.{result}") if result else "") for result in results
            ]
            name = choice_words(language, champion, reply.choice).name
            rows.append(Row(reply.choice, name, remarks.get(reply.choice, ""), cells))
    return HitTable(columns, rows)


def _columns(language: str, patch: Patch) -> list[Column]:
    """Pick one skill of each kind, preferring the default champion's."""
    words, found = book(language), dict[str, Column]()
    for champion in dict.fromkeys((patch.balance.default_champion, *patch.champions)):
        for action in (move.action for power in patch.champions[champion] for move in power.moves):
            if action.delivery and not (action.recast or action.homing):
                kind = "piercing" if action.piercing else action.delivery
                name = action_name(language, champion, action.id)
                found.setdefault(
                    kind, Column(champion, action.id, words.say(f"guide.deliveries.{kind}"), name)
                )
    return [found[kind] for kind in words.section("guide.deliveries") if kind in found]


def _result(patch: Patch, column: Column, reply: Reply) -> str:
    """Return the attack's result, or "" if the two choices are never offered together."""
    results = {
        event.result
        for turn in demonstrations(
            patch, column.action, reply.choice, reply.at, reply.minions, column.champion
        )
        for event in turn.report.events
        if isinstance(event, Attack) and event.by == BLUE
    }
    return "depends" if len(results) > 1 else next(iter(results), "")
