"""Guests who hold one party after another, each by the next system."""

import json
import re
import time
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import cycle, islice
from typing import Any

import msgspec

from benchmarks.faults.clients.base import POLL_SECONDS, Scene
from benchmarks.faults.clients.people import Person, code_of
from benchmarks.faults.ledger import Decided, PartyLedger
from engine import SIDES, Side
from matches.core.clock import DEFAULT_TURN_SECONDS

_TERMS: list[dict[str, object]] = [
    {"system": "knockout", "best_of": 1},
    {"system": "swiss", "best_of": 1},
    {"system": "knockout", "best_of": 3},
    {"system": "round_robin", "best_of": 1},
    {"system": "winner_stays", "best_of": 1, "winner_stays": 3},
]
_COMMON_TERMS = {"format": "brawl", "turn_seconds": DEFAULT_TURN_SECONDS, "plays": "on"}


class Circle:
    def __init__(self, scene: Scene, number: int, size: int) -> None:
        self.scene, self.terms = scene, islice(cycle(_TERMS), number, None)
        self.people = [Person(scene, each, "party") for each in range(size)]
        self.onlooker = Person(scene, number, "party")

    def play_once(self) -> None:
        host, terms = self.people[0], next(self.terms)
        ledger = PartyLedger(code := code_of(host.ask("/play/party/", {})), players=len(self.people))
        self.scene.ledgers.parties.append(ledger)
        host.ask(f"/p/{code}/options/", terms | _COMMON_TERMS)
        for person in self.people[1:]:
            person.ask(f"/p/{code}/join/", {})
        host.ask(f"/p/{code}/begin/", {})
        ledger.note(f"begun: {terms}")
        party = self._play_rounds(ledger)
        ledger.winner = party["winner"]
        for each in party["standings"]:
            ledger.records[each["member"]] = each["wins"], each["draws"], each["losses"]
        ledger.note(f"{party['status']}: {party['standings']}")

    def _play_rounds(self, ledger: PartyLedger) -> dict[str, Any]:
        playing: dict[int, Future[None]] = {}
        with ThreadPoolExecutor(len(self.people)) as pool:
            while (party := self._look(ledger))["status"] == "running":
                people = dict(zip((each["id"] for each in party["members"]), self.people, strict=True))
                for member in [member for member, part in playing.items() if part.done()]:
                    playing.pop(member).result()
                live = [each for each in party["pairings"] if each["status"] in {"ready", "playing"}]
                for member, side in ((pairing[side], side) for pairing in live for side in SIDES):
                    if member not in playing:
                        playing[member] = pool.submit(self._take_part, ledger, people[member], side)
                if self.scene.finale.is_set() and party["system"] != "knockout":
                    self._end_early(ledger)
                time.sleep(POLL_SECONDS)
        for part in playing.values():
            part.result()
        return party

    def _look(self, ledger: PartyLedger) -> dict[str, Any]:
        party: dict[str, Any] = json.loads(self.onlooker.ask(f"/api/v1/parties/{ledger.code}").body)
        for pairing in party["pairings"]:
            if pairing["outcome"] and (decided := msgspec.convert(pairing, Decided)) not in ledger.decided:
                ledger.decided.append(decided)
                ledger.note(f"sees {pairing}")
        return party

    def _take_part(self, ledger: PartyLedger, person: Person, side: Side) -> None:
        if lead := re.search(r'href="/m/([^/"]+)/" data-lead', person.ask(f"/p/{ledger.code}/").text):
            ledger.matches.add(code := lead[1])
            ledger.note(f"{side} is led to {code}")
            person.get_ready(code)
            person.play(self.scene.ledgers.of_match(code, "party"), side)

    def _end_early(self, ledger: PartyLedger) -> None:
        if not ledger.was_ended_early:
            ledger.was_ended_early = True
            ledger.note("the host ends it")
            # The host's own client may be in a match, and is not to be moved to another process.
            self.people[0].visitor.post(f"/p/{ledger.code}/finish/")
