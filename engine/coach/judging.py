"""The verdict on one side's choice, from its solved turn."""

import numpy as np
from msgspec.structs import replace

from engine.bots.search.game import Game
from engine.bots.search.solver import Matrix
from engine.coach.faults import PLAIN, VAGUE, compare
from engine.coach.merits import merit
from engine.coach.retrying import instead
from engine.coach.review import DECIDED, Option, Reason, Remedy, SideReview, Table, leverage
from engine.coach.valuing import Decision, costs, is_won
from engine.model.choices import Choice, without_item
from engine.model.lane import OPPONENT
from engine.rules.offers import choices
from engine.rules.turn import Turn

# In chance of winning, in an even match. Less than this is within the evaluation's own error.
_MATTERS = 0.04
_LEAST_POINTS, _LEAST_READ = 2, 5
# A gamble is a bet on a reply that a sound opponent makes at least this often.
_PLAUSIBLE = 0.15
# A choice is blamed only for a fall of which it caused at least this share.
_BLAME_SHARE = 0.25
_TABLE_LINES = 5
_CANDIDATES = 3
# The share of its gain that a choice with a spell or an item must add to be named before a plainer one.
_PLAINNESS = 0.25


def matters_at(chance: float) -> float:
    return max(_MATTERS * leverage(chance), _LEAST_POINTS / 100)


class Judgement:
    """`seen` is the turn as the player could see it, and alone decides what the choice cost. `real` has
    nothing hidden, and says what would have worked. `before` and `after` are the graph's points."""

    def __init__(self, turn: Turn, real: Decision, seen: Decision, before: int, after: int) -> None:
        self.turn, self.real, self.seen, self.before, self.after = turn, real, seen, before, after
        assert real.column is not None
        self.side, self.choice, self.reply = real.side, real.own[real.row], real.replies[real.column]
        self.solution = seen.solution()
        self.costs = dict(zip(seen.own, costs(seen, self.solution).tolist(), strict=True))
        self.cost, self.matters = self.costs[self.choice], matters_at(self.solution.value)
        real.outcomes.clear()
        self.results = dict(zip(real.own, real.against_reply(real.column).tolist(), strict=True))

    def review(self, *, timed_out: bool, is_checked: bool) -> SideReview:
        """A figure that rests on cells which were only estimated must be twice as large to count."""
        offered = choices(self.turn.before, self.side)
        if len(offered) == 1:
            return SideReview("forced", self.choice, self.reply)
        change, least = self.after - self.before, 100 * matters_at(self.before / 100)
        took_cs = self.turn.after.team(self.side).cs > self.turn.before.team(self.side).cs
        plain = SideReview(
            "decided", self.choice, self.reply, skipped_cs="CS_SAFE" in offered and not took_cs
        )
        if DECIDED < self.before / 100 < 1 - DECIDED or abs(change) > 100 * DECIDED:
            loss = round(100 * self.cost / leverage(self.solution.value))
            plain = replace(plain, verdict="late" if timed_out else "sound", loss=loss, table=self._table())
        doubt = 1 if is_checked else 2
        if plain.verdict == "sound" and change > -least and self.cost >= self.matters * doubt:
            plain = replace(plain, verdict="lucky")
        if change < 0:
            return self._fall(replace(plain, timed_out=timed_out), least, doubt)
        if plain.verdict != "sound":
            return plain
        if (
            change >= max(least, _LEAST_READ)
            and (reason := merit(self.turn, self.side))
            and self._was_read(reason)
        ):
            return replace(plain, verdict="good_read", reason=reason)
        return plain

    def _was_read(self, reason: Reason) -> bool:
        """Whether the choice did better against the reply than most choices would have.

        Farming is what a player does without a read, so it has to beat the sound mix as well.
        """
        usual = float(np.median([*self.results.values()]))
        if reason.kind == "farmed":
            mix = zip(self.seen.own, self.solution.mix.tolist(), strict=True)
            usual = max(usual, sum(share * self.results[each] for each, share in mix if share))
        return bool(self.results[self.choice] >= usual + self.matters / 2)

    def _fall(self, plain: SideReview, least: float, doubt: int) -> SideReview:
        """A fall too small for a verdict is explained too, because a match may be lost by nothing else."""
        others = (each for each in self.results if each != self.choice)
        gaining = [each for each in others if _shown(self.results[each]) > self.after]
        if not gaining:
            return plain
        sound = [each for each in gaining if self.costs[each] < max(self.matters / 2, self.cost / 4)]
        better, reason, remedy = self._better(sound or gaining)
        fall = self.before - self.after
        is_vague = reason.kind in VAGUE
        choice_cost = min(round(100 * self.cost), fall) if sound and not is_vague else 0
        doubt = 1 if reason.kind in PLAIN else doubt
        is_costly = self.cost >= self.matters * doubt
        is_blamed = choice_cost > fall / 2 or (is_costly and choice_cost >= fall * _BLAME_SHARE)
        verdict, hoped_for = plain.verdict, self._hoped_for() if is_blamed else None
        if verdict != "decided" and fall >= least * (2 if is_vague else doubt):
            verdict = "gamble" if hoped_for else "mistake" if is_blamed else "outread"
        else:
            is_blamed = choice_cost > fall / 2
        better_after = 100 if remedy.kind == "wins" else _shown(self.results[better])
        return replace(
            plain,
            verdict=verdict,
            table=self._table((better, better_after)),
            reason=reason,
            remedy=remedy,
            better=better,
            better_after=better_after,
            hoped_for=hoped_for if verdict == "gamble" else None,
            choice_cost=choice_cost,
            guess_cost=fall - choice_cost,
            options=self._options(better, by_reply=not is_blamed),
        )

    def _better(self, among: list[str]) -> tuple[str, Reason, Remedy]:
        """The best against the reply, or one nearly as good whose advantage can be put in words."""
        real, column = self.real, self.real.column or 0
        solved = [each for each in among if real.position.is_solved(real.pair(real.own.index(each), column))]
        holding = [each for each in solved if _percent(self.results[each]) >= (self.before + self.after) / 2]
        # A spell or a shield thrown in for a point or two would only blur the advice.
        extra = (max(self.results[each] for each in holding or among) - self.after / 100) * _PLAINNESS
        known = self.turn.before.team(self.side).champion.kit(self.turn.before.patch).choices
        ranked = sorted(holding or among, key=lambda each: extra * _frills(known[each]) - self.results[each])
        ranked = list(dict.fromkeys(map(self._plainest, ranked)))
        enough = (self.results[ranked[0]] + self.after / 100) / 2
        found: list[tuple[str, Reason, Remedy]] = []
        for each in ranked[:_CANDIDATES]:
            if not found or self.results[each] >= enough:
                found.append((each, *compare(self.turn, instead(self.turn, self.side, each), self.side)))
                if found[-1][1].kind not in VAGUE:
                    return found[-1]
        return found[0]

    def _plainest(self, choice: str) -> str:
        """The choice without its potion, if that does most of the good."""
        stance, _, action = choice.partition("+")
        if without_item(action) != "POTION" or stance == self.choice or stance not in self.results:
            return choice
        holds = _shown(self.results[stance]) > (_shown(self.results[choice]) + self.after) / 2
        return stance if holds else choice

    def _hoped_for(self) -> str | None:
        """Another reply of a sound opponent's that would have rewarded the choice."""
        seen = self.seen
        likely = [
            at
            for at, share in enumerate(self.solution.reply_mix)
            if share >= _PLAUSIBLE and at != seen.column
        ]
        best = max(likely, key=lambda at: seen.payoffs[seen.row, at], default=None)
        pays = best is not None and seen.payoffs[seen.row, best] > self.solution.value + self.matters / 2
        return seen.replies[best] if best is not None and pays else None

    def _options(self, better: str, *, by_reply: bool) -> tuple[Option, ...]:
        """After a wrong guess a choice has to beat the reply that came, and else to be sound."""
        offered = choices(self.turn.before, self.side)
        results = Game(self.real.position, self.side, offered, [self.reply]).against(np.ones(1)).tolist()
        if by_reply:
            best = self.results[better]
            enough = min(best, max(self.before / 100 - self.matters / 2, (best + self.after / 100) / 2))
            return tuple(
                _option(each, best - result, self.reply, sound=result >= enough and each != self.choice)
                for each, result in zip(offered, results, strict=True)
            )
        game = Game(self.seen.position, self.side, offered, self.seen.replies)
        given_up = costs(game, self.solution).tolist()
        possible = choices(self.turn.before, OPPONENT[self.side])
        sound = self.solution.reply_mix + is_won(self.solution)
        likely = [at for at in sound.nonzero()[0].tolist() if game.replies[at] in possible]
        options = []
        for row, (each, cost, result) in enumerate(zip(offered, given_up, results, strict=True)):
            is_sound, reply = each == better or cost < min(self.matters, self.cost / 2), self.reply
            is_held = _percent(result) > (self.before + self.after) / 2
            if likely and is_held != is_sound and each not in {better, self.choice}:
                lead = game.payoffs[row] - (0 if is_sound else game.payoffs[offered.index(better)])
                reply = game.replies[(max if is_sound else min)(likely, key=lead.__getitem__)]
            options.append(_option(each, cost, reply, sound=is_sound))
        return tuple(options)

    def _table(self, better: tuple[str, int] | None = None) -> Table:
        """`better` is the better choice and its chance, as they are shown."""
        seen, solution = self.seen, self.solution
        rows = _lines(solution.mix, [seen.row, seen.own.index(better[0])] if better else [seen.row])
        columns = _lines(solution.reply_mix, [] if seen.column is None else [seen.column])
        seen.fill(rows, columns)
        payoffs = [[_percent(seen.payoffs[row, column]) for column in columns] for row in rows]
        if seen is self.real:
            payoffs[0][0] = self.after
            if better:
                payoffs[1][0] = better[1]
        return Table(
            self.before if seen is self.real else _percent(solution.value),
            [seen.own[row] for row in rows],
            [seen.replies[column] for column in columns],
            [_percent(solution.mix[row]) for row in rows],
            [_percent(solution.reply_mix[column]) for column in columns],
            payoffs,
        )


def _option(choice: str, cost: float, reply: str, *, sound: bool) -> Option:
    return Option(choice, sound, 0 if sound else max(_percent(cost), 1), reply)


def _lines(mix: Matrix, first: list[int]) -> list[int]:
    likely = (at for at in range(len(mix)) if _percent(mix[at]) and at not in first)
    return [*first, *sorted(likely, key=lambda at: -mix[at])][:_TABLE_LINES]


def _frills(choice: Choice) -> int:
    """Whether the choice adds a self-cast, a spell or an item to what it does."""
    move = choice.move
    return int(
        move is not None and (move.source != "skill" or not (move.action.delivery or move.action.dash))
    )


def _shown(chance: float) -> int:
    return min(max(_percent(chance), 1), 99) if chance else 0


def _percent(chance: float) -> int:
    return round(100 * float(chance))
