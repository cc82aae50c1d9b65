"""Matches in which both sides keep to the equilibrium: how often it mixes, and how true its odds are."""

from dataclasses import dataclass, field
from random import Random

from engine.bots.judges.network import Network, blue_score, network_for
from engine.bots.search.turn import game_at
from engine.lab.selfplay import draw, varied_start
from engine.lab.shares import Share
from engine.model.lane import BLUE, SIDES
from engine.model.patch import Patch
from engine.model.state import State
from engine.rules.offers import choices

# A choice counts as safe if no reply can make it cost more than this chance of winning.
SAFE_MARGIN = 0.001
DECILES = 10


@dataclass
class SoundMatch:
    blue_chances: list[float] = field(default_factory=list)
    blue_score: float = 0
    turns_in_reach: int = 0
    mixed_turns: int = 0


@dataclass(frozen=True)
class Decile:
    predicted: float
    won: Share
    positions: int


def sound_match(patch: Patch, game_format: str, seed: str, network: Network | None = None) -> SoundMatch:
    random, match = Random(seed), SoundMatch()
    state = varied_start(patch, game_format, random)
    judge = (network or network_for(state)).chances
    while not state.outcome:
        match.blue_chances.append(float(judge([state], BLUE)[0]))
        game = game_at(state, BLUE, judge)
        solution = game.solve()
        if _in_reach(game.state):
            match.turns_in_reach += 1
            match.mixed_turns += not game.has_safe_choice(solution, SAFE_MARGIN)
        state = game.outcomes[draw(solution.mix, random), draw(solution.reply_mix, random)]
    match.blue_score = blue_score(state)
    return match


def calibration(matches: list[SoundMatch]) -> list[Decile]:
    """Every position, from both sides, by the decile of its predicted chance."""
    deciles = []
    for decile in range(DECILES):
        by_match, predicted = [], 0.0
        for match in matches:
            views = [(chance, match.blue_score) for chance in match.blue_chances]
            views += [(1 - chance, 1 - score) for chance, score in views]
            inside = [view for view in views if min(int(view[0] * DECILES), DECILES - 1) == decile]
            by_match.append((sum(score for _, score in inside), float(len(inside))))
            predicted += sum(chance for chance, _ in inside)
        if positions := int(sum(count for _, count in by_match)):
            deciles.append(Decile(predicted / positions, Share.of_turns(by_match), positions))
    return deciles


def _in_reach(state: State) -> bool:
    for side in SIDES:
        known = state.team(side).champion.kit(state.patch).choices
        if any(known[choice].aimed or known[choice].swings for choice in choices(state, side)):
            return True
    return False
