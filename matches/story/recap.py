"""A match in three or four sentences, in the third person, to make sense wherever they are pasted."""

from collections.abc import Iterator
from typing import NamedTuple

from engine import BLUE, OPPONENT, Frame, Side
from engine.model import Winner
from matches.story.endings import is_tied
from matches.story.fight import finisher, weapons
from matches.story.memory import Memory
from matches.story.phrase import Person, Value, inflect
from matches.story.remarks import LOW_HEALTH
from matches.story.standing import Standing
from matches.story.voice import Voice

_HEAVY_BLOW = 0.15
_COMEBACK = 0.3
_HEALTHY = 0.7
_FEW_ATTACKS = 4
_STREAK = 3


class _Fact(NamedTuple):
    """The most interesting are told, in order of `turn`. One about the whole match comes last."""

    interest: float
    turn: int
    key: str
    subject: Side
    values: dict[str, Value]


def recap(
    voice: Voice, memory: Memory, standing: Standing, winner: Winner, reason: str, frame: Frame
) -> list[str]:
    side = BLUE if winner == "draw" else winner
    result = "draw" if winner == "draw" else "decision" if is_tied(frame, reason) else reason
    closing = [*_finish(voice, memory, side, result, frame)]
    if winner != "draw" and (key := standing.after_win_of(side)):
        score: dict[str, Value] = {"wins": standing.wins[side] + 1, "losses": standing.wins[OPPONENT[side]]}
        closing.append(_Fact(0, frame.turn, f"series.{key}", side, score))
    facts = sorted(_facts(voice, memory, side, result, frame), key=lambda fact: -fact.interest)
    # When both sides did the same, saying so twice would repeat a sentence.
    facts = [fact for at, fact in enumerate(facts) if all(fact.key != each.key for each in facts[:at])]
    told = [
        _Fact(0, 0, f"result.{result}", side, {"turns": memory.turns}),
        *sorted(facts[: 3 - len(closing)], key=lambda fact: fact.turn),
        *closing,
    ]
    sentences: list[str] = []
    for fact in told:
        name = voice.cast(fact.subject)["a_name"]
        assert isinstance(name, Person)
        # Korean does not name the same subject twice running.
        is_implied = bool(sentences) and sentences[-1].startswith(inflect(name.word, "은"))
        values = fact.values | {"a_name": name._replace(implied=is_implied)}
        sentences.append(voice.vary(f"recap.{fact.key}", 0, values, fact.subject))
    return sentences


def _finish(voice: Voice, memory: Memory, winner: Side, result: str, frame: Frame) -> Iterator[_Fact]:
    if result != "kill" or not memory.last:
        cs: dict[str, Value] = {"cs": frame.side(winner).cs, "other_cs": frame.side(OPPONENT[winner]).cs}
        yield _Fact(0, frame.turn, "score", winner, cs)
        return
    me, foe = memory.last if memory.last[0].side == winner else memory.last[::-1]
    health = me.after.hp / me.after.max_hp
    margin = "narrow" if health <= LOW_HEALTH else "easy" if health >= _HEALTHY else "plain"
    values: dict[str, Value] = {"weapon": finisher(voice, me, foe), "health": _percent(health)}
    yield _Fact(0, frame.turn, f"finish.{margin}", winner, values)


def _facts(voice: Voice, memory: Memory, winner: Side, result: str, frame: Frame) -> Iterator[_Fact]:
    whole = frame.turn + 1
    for side, past in memory.sides.items():
        has_won = side == winner and result != "draw"
        if has_won and (low := past.low) and low.deficit >= _COMEBACK:
            health = {"health": _percent(low.health), "other_health": _percent(low.other_health)}
            yield _Fact(7 + 4 * low.deficit, low.turn, "comeback", side, {"turn": low.turn, **health})
        if (blow := past.best_blow) and blow.share >= _HEAVY_BLOW and blow.turn < frame.turn:
            values: dict[str, Value] = {
                "weapon": weapons(voice, blow.attacker),
                "share": _percent(blow.share),
            }
            key = "blow" if has_won else "blow_in_vain"
            yield _Fact(2 + 2 * has_won + 5 * blow.share, blow.turn, key, side, {"turn": blow.turn, **values})
        if turn := past.escaped_on:
            yield _Fact(4 + 3 * has_won, turn, "escape", side, {"turn": turn})
        if turn := past.caught_bluffing_on:
            yield _Fact(6, turn, "bluff", side, {"turn": turn})
        is_killed = result == "kill" and not has_won
        lacked_flash = is_killed and "flash" in frame.side(side).cooldowns
        if lacked_flash and (turn := past.flashed_on) and turn < frame.turn - 1:
            yield _Fact(4.5, turn, "flash", side, {"turn": turn})
        if past.longest_dodge_streak >= _STREAK:
            yield _Fact(5, whole, "dodges", side, {"count": past.longest_dodge_streak})
        if past.tower_shots > 1:
            yield _Fact(3 + past.tower_shots, whole, "tower_shots", side, {"count": past.tower_shots})
        yield _accuracy(side, past.attacks, past.hits, whole, has_won=has_won)


def _accuracy(side: Side, attacks: int, hits: int, turn: int, *, has_won: bool) -> _Fact:
    """Every match has this much to tell."""
    key = "no_attack" if not attacks else "no_hit" if not hits else "all_hit" if hits == attacks else "hits"
    is_striking = attacks >= _FEW_ATTACKS and (hits == attacks if has_won else 3 * hits <= attacks)
    return _Fact(4 * is_striking + has_won / 2, turn, key, side, {"attacks": attacks, "hits": hits})


def _percent(share: float) -> int:
    """Only the dead have 0."""
    return max(1, round(100 * share))
