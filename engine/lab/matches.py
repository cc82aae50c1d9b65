"""One seeded match between two named bots, summed up."""

from collections import Counter
from dataclasses import dataclass, field
from random import Random
from time import process_time
from typing import Any

from engine.bots import Bot, Decision, bot_named, spells_of
from engine.bots.duel import play_out
from engine.bots.judges.network import shipped_network
from engine.model.events import MissedCs
from engine.model.lane import BLUE
from engine.model.state import Outcome
from engine.patches import shipped_patch
from engine.rules.setup import Loadout, start


@dataclass
class Summary:
    """All but the outcome and the length is blue's. `worst_chance` is the evaluation's lowest."""

    outcome: Outcome
    turns: int
    cs: int
    worst_chance: float
    missed_cs: int
    intents: Counter[str]
    decision_seconds: list[float]


@dataclass
class _Timed(Bot):
    """Notes the CPU time and the choice of each decision that had more than one choice."""

    bot: Bot
    seconds: list[float] = field(default_factory=list)
    choices: list[str] = field(default_factory=list)

    def pick_skill(self, *arguments: Any) -> str | None:
        return self.bot.pick_skill(*arguments)

    def think(self, *arguments: Any) -> Decision:
        began = process_time()
        decision = self.bot.think(*arguments)
        self.seconds.append(process_time() - began)
        self.choices.append(decision.choice)
        return decision


def play_match(blue: str, red: str, game_format: str, seed: str) -> Summary:
    loadouts = (Loadout(spells=spells_of(name)) for name in (blue, red))
    state = start(shipped_patch(), game_format, next(loadouts), next(loadouts), "wave")
    timed, missed, states = _Timed(bot_named(blue)), 0, []
    for turn in play_out(state, timed, bot_named(red), Random(seed)):
        states.append(state := turn.after)
        missed += sum(
            event.count for event in turn.report.events if isinstance(event, MissedCs) and event.by == BLUE
        )
    assert state.outcome
    worst = float(shipped_network().chances(states, BLUE).min())
    intents = Counter(intent for choice in timed.choices for intent in choice.split("+"))
    return Summary(state.outcome, state.turn, state.blue.cs, worst, missed, intents, timed.seconds)
