"""Finding forced wins quickly: whatever settled the last question is tried first on the next."""

from engine.challenges.puzzles.puzzle import comfort, finishers, is_won
from engine.model.lane import BLUE, RED
from engine.model.state import State
from engine.rules.offers import choices
from engine.rules.turn import resolve_offered


class Search:
    """`work` counts the turns played, so that a bound on it gives the same result on every machine."""

    def __init__(self) -> None:
        self.work = 0
        self._last_useful: dict[tuple[str, str], int] = {}

    def forces_win(self, state: State, choice: str, turns: int) -> bool:
        return self.refutation(state, choice, turns) is None

    def refutation(self, state: State, choice: str, turns: int) -> str | None:
        """A reply after which blue cannot force a win in what is left of `turns`."""
        role = f"refutes in {turns}"
        for reply in self._promising_first(role, choices(state, RED)):
            self.work += 1
            after = resolve_offered(state, choice, reply).after
            if not is_won(after) and (turns == 1 or not self.wins_at_once(after)):
                self._last_useful[role, reply] = self.work
                return reply
        return None

    def wins_at_once(self, state: State) -> bool:
        for choice in self._promising_first("finishes", choices(state, BLUE)):
            if self.forces_win(state, choice, 1):
                self._last_useful["finishes", choice] = self.work
                return True
        return False

    def best_reply(self, state: State, choice: str) -> str:
        """The refutation that red likes best, or else the reply that leaves the fewest ways to finish red."""
        results = {reply: resolve_offered(state, choice, reply).after for reply in choices(state, RED)}
        replies = sorted(results, key=lambda reply: comfort(results[reply]), reverse=True)
        surviving = [reply for reply in replies if not is_won(results[reply])]
        refuting = next((reply for reply in surviving if not self.wins_at_once(results[reply])), None)
        return refuting or min(surviving or replies, key=lambda reply: len(finishers(results[reply])))

    def _promising_first(self, role: str, offered: list[str]) -> list[str]:
        return sorted(offered, key=lambda choice: -self._last_useful.get((role, choice), 0))
