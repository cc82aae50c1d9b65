"""Two players who play one match after another, each choosing once a period, half a period apart."""

import asyncio
import time
from dataclasses import dataclass
from random import Random

from benchmarks.harness.table import Page
from benchmarks.live.clients import Client, Tally
from engine import shipped_patch

_CHAMPIONS = list(shipped_patch().balance.champions)
_CALM = ("CS_SAFE", "WAIT", "BUSH_OUT")


@dataclass
class Pace:
    """`boldness` is the share of choices that are drawn from the whole menu. The others farm."""

    period: float
    boldness: float
    previews: int = 0


def random_loadout(random: Random) -> dict[str, object]:
    return {"spells": ["flash", "ignite"], "champion": random.choice(_CHAMPIONS)}


class Pair:
    def __init__(self, clients: list[Client], path: str, pace: Pace, tally: Tally, random: Random) -> None:
        self.clients, self.path, self.pace, self.tally, self.random = clients, path, pace, tally, random
        self._period, self._due = 0.0, 0.0

    async def sit_down(self) -> None:
        for client in self.clients:
            await client.open(self.path)
            await client.until(lambda page: page.turn)

    async def keep_playing(self) -> None:
        try:
            while True:
                while not self.clients[0].page.result:
                    await self.play_turn()
                await self._rematch()
        except Exception as error:  # noqa: BLE001 (reported with the figures)
            self.tally.errors[repr(error)] += 1

    async def play_turn(self) -> None:
        first, second = self.clients
        turn = first.page.turn

        def is_played(page: Page) -> bool:
            return page.turn > turn or bool(page.result)

        for client in self.clients:
            if client.page.learnable and not client.page.chosen:
                await client.send(learn=self.random.choice(client.page.learnable))
        await self._wait_half_a_period()
        await self._choose(first, turn)
        await self._wait_half_a_period()
        sent_at = await self._choose(second, turn)
        for client in self.clients:
            await client.until(is_played)
        if sent_at:
            self.tally.latencies.append(1000 * (time.perf_counter() - sent_at))
        self.tally.turns += max(first.page.turn - turn, 1)

    async def _choose(self, client: Client, turn: int) -> float | None:
        """Return when the choice was sent, or None if the turn needed none from this client."""
        page = client.page
        if page.turn != turn or page.chosen or page.result:
            return None
        calm = [choice for choice in _CALM if choice in page.choices]
        is_bold = not calm or self.random.random() < self.pace.boldness
        choice = self.random.choice(page.choices) if is_bold else calm[0]
        for number in range(self.pace.previews):
            await client.preview(self.random.choice(page.choices) if number else choice)
        sent_at = time.perf_counter()
        await client.send(choice=choice)
        return sent_at

    async def _wait_half_a_period(self) -> None:
        now = time.monotonic()
        if self._period != self.pace.period:
            self._period = self.pace.period
            self._due = now + self.random.random() * self._period
        else:
            self._due = max(self._due + self._period / 2, now)
        await asyncio.sleep(self._due - now)

    async def _rematch(self) -> None:
        """Through the room and the match page, as a browser goes."""
        for client in self.clients:
            await client.send(do="rematch")
        await self.clients[0].until(lambda page: page.goto)
        self.path = self.clients[0].page.goto
        for client in self.clients:
            loadout = random_loadout(self.random)
            reply = await asyncio.to_thread(client.visitor.post, f"{self.path}ready/", loadout)
            if reply.status != 200:
                raise RuntimeError(f"status {reply.status}")
        await self.sit_down()
        self.tally.matches += 1
