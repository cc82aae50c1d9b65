"""A guest who climbs, one run after another."""

import re
import time
from functools import partial

from benchmarks.faults.clients.base import Scene
from benchmarks.faults.clients.people import Person, code_of
from benchmarks.faults.ledger import ClimbLedger, Purse
from benchmarks.harness.server import Server
from benchmarks.harness.visitor import Reply
from engine import BLUE

_PURSE = re.compile(
    r'data-phase="(\w+)" data-step="(\d+)".*?data-bag="([^"]*)".*?data-lives="(\d+)".*?data-gold="(\d+)"',
    re.DOTALL,
)
_PICKS = re.compile(r'name="(?:pick|do)" value="(?!give_up)([^"]+)"(?![^>]* disabled)')


class Climber:
    def __init__(self, scene: Scene, number: int) -> None:
        self.scene, self.person = scene, Person(scene, number, "climb_fight")

    def play_once(self) -> None:
        """The finale leaves the run where it is, between two fights."""
        ledger = ClimbLedger(self._start())
        self.scene.ledgers.climbs.append(ledger)
        page = self._look(ledger)
        while ledger.result == "playing":
            if fight := re.search(r'href="/m/([^/"]+)/" data-to-fight', page):
                self._fight(ledger, fight[1])
            elif self.scene.finale.is_set() and ledger.matches:
                return
            else:
                time.sleep(self.person.pause())
                self._step(ledger, self.person.random.choice(_PICKS.findall(page)))
            page = self._look(ledger)

    def _start(self) -> str:
        reply = self.person.ask("/climb/", {"champion": "garen", "tier": 1})
        # A repeat is refused, on a page whose first link is to the run.
        return str(re.findall(r"/climb/r/([^/]+)/", reply.url + reply.text)[0])

    def _look(self, ledger: ClimbLedger) -> str:
        page = self.person.ask(f"/climb/r/{ledger.code}/").text
        self._read(ledger, page)
        return page

    def _read(self, ledger: ClimbLedger, page: str) -> None:
        if ending := re.search(r'data-climb-result="(\w+)"', page):
            ledger.result = ending[1]
            ledger.note(f"sees the end: {ledger.result}")
        elif (found := _PURSE.search(page)) and found[1] != "room":
            phase, step, bag, lives, gold = found.groups()
            ledger.shown.append(Purse(int(step), phase, int(lives), int(gold), tuple(bag.split())))
            ledger.note(f"sees {ledger.shown[-1]}")

    def _step(self, ledger: ClimbLedger, pick: str) -> None:
        """One that gets no answer is sent again, stored or not, as by somebody who reloads."""
        person, after = self.person, ledger.shown[-1].step
        ledger.picks[after], is_repeat = pick, False

        def send(server: Server) -> Reply:
            nonlocal is_repeat
            ask = partial(person.ask_once, server=server)
            if is_repeat:
                self._read(ledger, ask(f"/climb/r/{ledger.code}/", None).text)
                person.come_back(finds_it_stored=ledger.shown[-1].step > after)
            is_repeat = True
            ledger.note(f"sends {pick} after step {after} to port {server.port}")
            person.take_off("climb_step")
            return ask(f"/climb/r/{ledger.code}/step/", {"step": after, "pick": pick})

        reply = person.persist(send)
        person.land()
        if "/m/" in reply.url:
            self._fight(ledger, code_of(reply))
        else:
            self._read(ledger, reply.text)

    def _fight(self, ledger: ClimbLedger, code: str) -> None:
        ledger.matches.append(code)
        ledger.note(f"is led to {code}")
        self.person.play(self.scene.ledgers.of_match(code, "climb"), BLUE)
