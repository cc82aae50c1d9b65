"""Two guests who play one match after another, by invitation."""

from functools import partial

from benchmarks.faults.clients.base import Scene, together
from benchmarks.faults.clients.people import Person, code_of
from engine import BLUE, SIDES
from matches.core.clock import DEFAULT_TURN_SECONDS


class Pair:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.people = {side: Person(scene, number, "invitation") for number, side in enumerate(SIDES)}

    def play_once(self) -> None:
        host = self.people[BLUE]
        ledger = self.scene.ledgers.of_match(code := code_of(host.ask("/play/invite/", {})), "invitation")
        # A brawl soon ends, and a quick match has skill points.
        terms = {"format": host.random.choice(["brawl", "quick"]), "turn_seconds": DEFAULT_TURN_SECONDS}
        host.ask(f"/m/{code}/options/", terms)
        for person in self.people.values():
            person.get_ready(code)
        together(*(partial(person.play, ledger, side) for side, person in self.people.items()))
