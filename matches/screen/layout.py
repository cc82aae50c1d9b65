"""Where each choice goes on the menu, and its key. Each kind keeps both, so that a thumb can learn them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain

from engine.model import BASIC_ATTACK, KITE, Choice

# For each group, its places: a key, and the motions that go there. Those of attacks depend on the kit.
PLACES: dict[str, dict[str, tuple[str, ...]]] = {
    "farm": {"1": ("CS_SAFE", "WAIT", "BUSH_OUT"), "2": ("CS_PUSH",)},
    "attack": {},
    "evade": {"4": ("MV_DODGE",), "5": ("RETREAT",), "0": ("to_minion", "hop", "swap"), "blink": ("blink",)},
    "position": {"6": ("PRESS",), "7": ("HARASS_POS",), "8": ("BUSH_IN",), "9": ("RECALL", "AA_TOWER")},
}
_PLACE_OF = {
    motion: key for places in PLACES.values() for key, motions in places.items() for motion in motions
}
_ATTACK_ORDER = ("Q", "W", "E", "R", "ALL_IN", BASIC_ATTACK)
_SPELL_KEYS = "DFGH"
_SPARE_KEYS = "ZXVBNM"


@dataclass
class Cell:
    """`variants` stand beside the choice, on Shift and a key. `toggled` replace it while a toggle is on."""

    choice: Choice
    key: str
    variants: list[tuple[Choice, str]] = field(default_factory=list)
    toggled: list[Choice] = field(default_factory=list)


@dataclass
class Layout:
    placed: dict[str, Cell] = field(default_factory=dict)
    attacks: list[Cell] = field(default_factory=list)
    toggle_keys: dict[str, str] = field(default_factory=dict)


class Keys:
    """Gives out each key once."""

    def __init__(self) -> None:
        self._taken: set[str] = set()

    def claim(self, *wanted: str) -> str:
        for key in chain(wanted, _SPARE_KEYS):
            if key and key not in self._taken:
                self._taken.add(key)
                return key
        return ""


def lay_out(offered: Sequence[Choice], spells: tuple[str, ...]) -> Layout:
    layout, keys, shifted = Layout(), Keys(), Keys()
    cells: dict[str, Cell] = {}
    beside: list[tuple[Cell, Choice]] = []
    ids = {each.id for each in offered}
    # A stage may offer a pair without the choice that it usually stands beside.
    paired = {each.id: each for each in offered if (host := host_of(each)) != each.id and host in ids}
    for choice in (each for each in offered if each.id not in paired):
        place = None if choice.attacks else _PLACE_OF.get(choice.motion)
        if place in layout.placed:
            beside.append((layout.placed[place], choice))
            continue
        key = keys.claim(place if place and place.isdigit() else usual_key(choice, spells))
        cells[choice.id] = cell = Cell(choice, key)
        if place:
            layout.placed[place] = cell
        else:
            layout.attacks.append(cell)

    for choice in paired.values():
        if action := toggle_of(choice):
            cells[host_of(choice)].toggled.append(choice)
            if action not in layout.toggle_keys:
                layout.toggle_keys[action] = keys.claim(usual_key(choice, spells))
        else:
            beside.append((cells[host_of(choice)], choice))

    # An attack's own variant gets its key first.
    for cell, choice in sorted(beside, key=lambda pair: not pair[1].aimed):
        own_key = usual_key(choice, spells) if choice.move and choice.move.source != "skill" else ""
        cell.variants.append((choice, shifted.claim(own_key, cell.key)))
    return layout


def list_out(offered: Sequence[Choice], spells: tuple[str, ...]) -> dict[str, list[Cell]]:
    """For a menu of a few choices: each in a cell of its own, in its usual group and with its usual key."""
    keys = Keys()
    groups: dict[str, list[Cell]] = {group: [] for group in PLACES}
    for choice in sorted(offered, key=lambda each: host_of(each) != each.id):
        place = "" if choice.attacks else _PLACE_OF.get(choice.motion, "")
        group = next((group for group, places in PLACES.items() if place in places), "attack")
        groups[group].append(
            Cell(choice, keys.claim(place if place.isdigit() else usual_key(choice, spells)))
        )
    return groups


def attack_places(known: Iterable[Choice]) -> tuple[Choice, ...]:
    """Every attack of a kit that has a place: skills first. A skill's later casts share that of its first."""
    first: dict[str, Choice] = {}
    for each in known:
        if each.attacks and host_of(each) == each.id:
            first.setdefault(_slot_of(each), each)
    return tuple(sorted(first.values(), key=_rank))


def in_places(attacks: Iterable[Cell], places: Sequence[Choice]) -> list[Cell | Choice]:
    """Put each attack in its place, or last if it has none. A place with no attack stays as it is."""
    row: list[Cell | Choice] = list(places)
    free = {_slot_of(each): number for number, each in enumerate(places)}
    for cell in attacks:
        if (number := free.pop(_slot_of(cell.choice), None)) is None:
            row.append(cell)
        else:
            row[number] = cell
    return row


def _slot_of(choice: Choice) -> str:
    return choice.move.slot if choice.move else choice.id


def _rank(choice: Choice) -> int:
    slot = _slot_of(choice)
    return _ATTACK_ORDER.index(slot) if slot in _ATTACK_ORDER else len(_ATTACK_ORDER)


def usual_key(choice: Choice, spells: tuple[str, ...]) -> str:
    """As in League: skills by their letter, spells on D and F, and A for a basic attack."""
    if not (move := choice.move):
        return {BASIC_ATTACK: "A", "ALL_IN": "3"}.get(choice.id, "1")
    if move.source == "spell":
        return _SPELL_KEYS[spells.index(move.slot) :][:1]
    if move.source == "skill":
        return move.slot
    return "T" if move.action.delivery else "P"


def toggle_of(choice: Choice) -> str | None:
    """Return the action of a self-cast that goes with any usual stance: the menu shows it as a toggle."""
    if not (choice.move and choice.stance):
        return None
    action = choice.move.action
    return None if action.delivery or action.stances else action.id


def host_of(choice: Choice) -> str:
    """Return the id of the choice whose cell holds this one. A cast that readies an all-in has its own."""
    if choice.id == KITE:
        return BASIC_ATTACK
    if not (choice.move and choice.stance):
        return choice.id
    if choice.aimed:
        return choice.move.action.id
    return choice.id if choice.attacks and choice.move.action.stances else choice.stance
