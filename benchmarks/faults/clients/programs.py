"""Bot accounts that play through the API, against each other or against a built-in bot."""

import json
import time
from contextlib import closing, suppress
from functools import partial
from http import HTTPStatus
from typing import Any

from websockets.sync.client import ClientConnection

from benchmarks.faults.clients.base import DOUBT_SECONDS, POLL_SECONDS, Client, Scene, together
from benchmarks.faults.ledger import Entry, Kind, MatchLedger
from benchmarks.faults.traffic import Way
from benchmarks.harness.program import Program
from benchmarks.harness.server import Server
from engine import Side

Json = dict[str, Any]
_QUIET_SECONDS = 1


class Bot(Client):
    def __init__(self, scene: Scene, number: int, way: Way, nickname: str, token: str) -> None:
        super().__init__(scene, number)
        self.way, self.nickname, self.token = way, nickname, token

    def ask(self, method: str, path: str, body: Json | None = None) -> Json:
        """Once, on the process that it is connected to. A refusal is returned like any other answer."""
        program = Program(self.server, self.token)
        with closing(program.connection):
            answer = program.send(method, path, body)
        if answer.status == HTTPStatus.SERVICE_UNAVAILABLE:
            raise ConnectionError(path)
        return dict(answer.json)

    def demand(self, method: str, path: str, body: Json | None = None) -> Json:
        if "error" in (answer := self.ask(method, path, body)):
            raise RuntimeError(f"{path} answered {answer}.")
        return answer

    def play(self, ledger: MatchLedger) -> None:
        seat = _Seat(self, ledger)
        while not seat.is_over:
            self.persist(seat.play_over_http if self.way == "api_http" else seat.play_on_socket)


class _Seat:
    """A move that got no answer is sent again, stored or not, which must always succeed."""

    side: Side

    def __init__(self, bot: Bot, ledger: MatchLedger) -> None:
        self.bot, self.ledger, self.is_over = bot, ledger, False
        self.position: Json = {}
        self.unanswered: Json | None = None
        self.acts_at = 0.0

    def play_over_http(self, _server: Server) -> None:
        bot, path = self.bot, f"matches/{self.ledger.code}"
        self._resume(bot.demand("GET", path))
        while self._goes_on():
            if self._has_move():
                time.sleep(max(self.acts_at - time.monotonic(), 0))
                answer = bot.ask("POST", f"{path}/choice", self._move())
                self._read_answer(answer.get("error"), answer)
            else:
                if self.position["status"] == "ready":
                    time.sleep(POLL_SECONDS)
                self._read(bot.demand("GET", f"{path}?wait=2"))

    def play_on_socket(self, server: Server) -> None:
        is_waiting = False
        with Program(server, self.bot.token).socket() as socket:
            self._resume(self._first_position(socket))
            while self._goes_on():
                is_to_move = self._has_move() and not is_waiting
                if (wait := self.acts_at - time.monotonic() if is_to_move else POLL_SECONDS) <= 0:
                    socket.send(json.dumps({"type": "choice", "code": self.ledger.code, **self._move()}))
                    is_waiting = True
                    continue
                with suppress(TimeoutError):
                    message = json.loads(socket.recv(wait))
                    if message["type"] in {"stored", "error"}:
                        self._read_answer(message.get("error"), message.get("match"))
                        is_waiting = False
                    elif self._is_own(message) and not self.position["result"]:
                        self._read(message["match"])

    def _first_position(self, socket: ClientConnection) -> Json:
        """The socket tells nothing of a match that has ended, and confirms no loadout. Asking does both."""
        while True:
            try:
                message = json.loads(socket.recv(_QUIET_SECONDS))
            except TimeoutError:
                # Only a result is taken from here: anything else could overtake the socket's messages.
                if (position := self.bot.demand("GET", f"matches/{self.ledger.code}"))["result"]:
                    return position
                continue
            if self._is_own(message) and message["type"] != "room":
                return dict(message["match"])

    def _is_own(self, message: Json) -> bool:
        return bool(message.get("match", {}).get("code") == self.ledger.code)

    def _goes_on(self) -> bool:
        if self.bot.scene.over.is_set():
            return False
        self.is_over = bool(self.position["result"]) and not self.unanswered
        return bool(self.unanswered) or not (self.is_over or self.bot.may_go_home)

    def _has_move(self) -> bool:
        return bool(self.unanswered or (self.position["choices"] and not self.position["chosen"]))

    def _entry(self, turn: int) -> Entry:
        return self.ledger.turns[self.side][turn]

    def _resume(self, position: Json) -> None:
        self.ledger.note(f"{position['side']} is connected to port {self.bot.server.port} by {self.bot.way}")
        self._read(position)
        if self.unanswered:
            self.bot.come_back(finds_it_stored=self._entry(self.unanswered["turn"]).is_confirmed)

    def _read(self, position: Json) -> None:
        if position["turn"] != self.position.get("turn"):
            self.acts_at = time.monotonic() + self.bot.pause()
        self.position, self.side = position, position["side"]
        if position["result"]:
            self.ledger.see_result(self.side, position["result"]["winner"] or "aborted")
        elif position["turn"] and not self.ledger.see(self.side, position["turn"], position["chosen"]):
            self.acts_at = time.monotonic() + DOUBT_SECONDS

    def _move(self) -> Json:
        if not self.unanswered:
            position, random = self.position, self.bot.random
            if not (sent := self._entry(position["turn"]).sent):
                sent.append(random.choice(position["choices"]))
            self.unanswered = {"turn": position["turn"], "choice": sent[0]}
        self.ledger.note(f"{self.side} sends {self.unanswered}")
        self.bot.take_off(self.bot.way)
        return self.unanswered

    def _read_answer(self, error: Json | None, position: Json) -> None:
        if error and (error["code"] == "unavailable" or not self.unanswered):
            raise ConnectionError(error)
        assert self.unanswered
        move, self.unanswered = self.unanswered, None
        self.bot.land()
        if error:
            self.ledger.note_refusal(f"{self.side} sent {move}: {error}")
            self.acts_at = time.monotonic() + DOUBT_SECONDS
            raise ConnectionError(error)
        self.ledger.note(f"{self.side} is told that {move} is stored")
        self._entry(move["turn"]).acknowledged = 1
        self._read(position)


class BotTable:
    """One bot plays built-in ones, and two play each other."""

    def __init__(self, scene: Scene, bots: list[Bot]) -> None:
        self.scene, self.bots = scene, bots

    def play_once(self) -> None:
        kind: Kind = "api_against_account" if self.bots[1:] else "api_against_built_in"
        ledger = self.scene.ledgers.of_match(self.bots[0].persist(self._find_or_start), kind)
        together(*(partial(bot.play, ledger) for bot in self.bots))

    def _find_or_start(self, server: Server) -> str:
        """It looks first for what an attempt without an answer may have left."""
        first, *others = self.bots
        if running := first.demand("GET", "me/matches")["matches"]:
            return str(running[0]["code"])
        if not others:
            terms = {"opponent": first.random.choice(["easy", "normal"]), "format": "brawl"}
            return str(first.demand("POST", "matches", terms)["code"])
        (second := others[0]).server = server
        terms = {"opponent": second.nickname, "format": first.random.choice(["brawl", "quick"])}
        incoming = second.demand("GET", "challenges")["incoming"]
        challenge = incoming[0] if incoming else first.demand("POST", "challenges", terms)
        return str(second.demand("POST", f"challenges/{challenge['id']}/accept")["code"])
