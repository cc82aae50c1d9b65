"""The habits that the hard bot played against, and how often each held. It is told after the match."""

from msgspec import Struct

from engine.bots.patterns import Memory

_EXPECTED = 0.5
_TURNS_KEPT = 4
_ENOUGH = 2


class Bets(Struct, frozen=True):
    """The bets on one choice. `facts` held at every one of them, and `turns` are the last that were won."""

    facts: tuple[str, ...]
    made: int = 0
    won: int = 0
    turns: tuple[int, ...] = ()


def with_bet(bets: dict[str, Bets], memory: Memory, turn: int, seen: str | None) -> dict[str, Bets]:
    """A turn is a bet if the bot leaned on a guess that gave one of several choices half the chance."""
    guess = memory.guess
    if not (guess and seen and len(guess.chances) > 1 and memory.trust):
        return bets
    if guess.chances[choice := guess.likeliest] < _EXPECTED:
        return bets
    facts, is_won = tuple(guess.situation.split(",")), seen == choice
    old = bets.get(choice) or Bets(facts)
    turns = (*old.turns, turn)[-_TURNS_KEPT:] if is_won else old.turns
    shared = tuple(each for each in old.facts if each in facts)
    return bets | {choice: Bets(shared, old.made + 1, old.won + is_won, turns)}


def habit_read(bets: dict[str, Bets]) -> tuple[str, Bets] | None:
    """The choice on which most bets were won, if it held at least twice and more often than not."""
    held = [
        (choice, each) for choice, each in bets.items() if each.won >= _ENOUGH and 2 * each.won > each.made
    ]
    return max(held, key=lambda habit: habit[1].won, default=None)
