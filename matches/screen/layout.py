"""Where each choice goes on the menu, and its key. `python -m benchmarks.taps` compares ways of grouping."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from engine.model import BASIC_ATTACK, KITE, Choice

GROUPS = ("lane", "attack", "tricks")
# As many sentences as fit the smallest screen.
GROUP_SIZE = 6

# In the order shown. What is most often missing comes last, so that the rest keep their places.
_LANE = ("CS_SAFE", "WAIT", "BUSH_OUT", "CS_PUSH", "MV_DODGE", "RETREAT", "HARASS_POS", "PRESS")
_ATTACKS = ("Q", "W", "E", "R", BASIC_ATTACK, "ALL_IN")
_ORDER = {name: rank for rank, name in enumerate((*_LANE, *_ATTACKS, "BUSH_IN", "RECALL", "AA_TOWER"))}
_PLAIN_KEYS = {
    "CS_PUSH": "2",
    "ALL_IN": "3",
    "MV_DODGE": "4",
    "RETREAT": "5",
    "PRESS": "6",
    "HARASS_POS": "7",
    "BUSH_IN": "8",
    "RECALL": "9",
    "AA_TOWER": "9",
    BASIC_ATTACK: "A",
    KITE: "7",
}
_SPELL_KEYS = "DFGH"
_SPARE_KEYS = "ZXVBNM"


class Cell(NamedTuple):
    """A choice with its key, and the combinations that it offers once selected, each with a key for Shift."""

    choice: Choice
    key: str
    combinations: tuple[tuple[Choice, str], ...]


def lay_out(offered: Sequence[Choice], spells: tuple[str, ...]) -> dict[str, list[Cell]]:
    """A menu that fits one group is one list, with a sentence for each choice."""
    is_short = len(offered) <= GROUP_SIZE
    ids = {each.id for each in offered}
    combined: dict[str, list[Choice]] = {}
    hosts = []
    for choice in offered:
        # A stage may offer a combination without the choice that usually offers it.
        if not is_short and (host := host_of(choice)) != choice.id and host in ids:
            combined.setdefault(host, []).append(choice)
        else:
            hosts.append(choice)

    groups: dict[str, list[Cell]] = {group: [] for group in GROUPS}
    taken: set[str] = set()
    for host_choice in sorted(hosts, key=_rank):
        shifted: set[str] = set()
        combinations = tuple(
            (each, _claim(shifted, "3" if each.aimed else _usual_key(each, spells)))
            for each in combined.get(host_choice.id, ())
        )
        cell = Cell(host_choice, _claim(taken, _usual_key(host_choice, spells)), combinations)
        groups[GROUPS[0] if is_short else group_of(host_choice)].append(cell)
    return groups


def group_of(host: Choice) -> str:
    if host.attacks:
        return "tricks" if host.move and host.move.source in {"spell", "item"} else "attack"
    return "lane" if host.motion in _LANE else "tricks"


def host_of(choice: Choice) -> str:
    """Return the id of the choice that offers this one. A cast that readies an all-in stands alone."""
    if choice.id == KITE:
        return BASIC_ATTACK
    if not (choice.move and choice.stance):
        return choice.id
    if choice.aimed:
        return choice.move.action.id
    return choice.id if choice.attacks and choice.move.action.stances else choice.stance


def _rank(choice: Choice) -> int:
    return _ORDER.get(choice.move.slot if choice.move and choice.attacks else choice.id, len(_ORDER))


def _usual_key(choice: Choice, spells: tuple[str, ...]) -> str:
    """As in League: skills by their letter, spells on D and F, and A for a basic attack."""
    if not (move := choice.move):
        return _PLAIN_KEYS.get(choice.id, "1")
    if move.source == "spell":
        return _SPELL_KEYS[spells.index(move.slot) :][:1]
    if move.source == "skill":
        return move.slot if choice.attacks or choice.stance else "0"
    return "T" if move.action.delivery else "P"


def _claim(taken: set[str], wanted: str) -> str:
    key = next((key for key in chain(wanted, _SPARE_KEYS) if key not in taken), "")
    taken.add(key)
    return key
