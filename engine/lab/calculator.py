"""What a combo does to a target, found by having the rules carry it out on scratch fighters.

Every step lands, straight after the last: no time passes except at a `NEXT_TURN` step.
"""

from typing import Final, Literal

from msgspec import Struct
from msgspec.structs import replace

from engine.lab.breakdown import Line, Term, Watcher, note_defences
from engine.lab.dummies import MissingError, Question, is_reachable, position
from engine.model.abilities import Cause
from engine.model.balance import Resource
from engine.model.buffs import OVER_TIME, find
from engine.model.choices import BASIC_ATTACK, Move
from engine.model.effects import FOE, Damage, Minion, Target
from engine.model.events import Hurt, Shielded
from engine.model.patch import Patch, kit
from engine.model.stats import Stats
from engine.model.units import points
from engine.rules.casting import begin_cast, release
from engine.rules.damage import settle
from engine.rules.fighter import Fighter, fighters
from engine.rules.offers import ready_moves
from engine.rules.swings import swing
from engine.rules.towers import swing_at_tower
from engine.rules.upkeep import close_turn, open_turn

NEXT_TURN: Final = "NEXT_TURN"
_MOST_BURNING_TURNS = 100
# The ends of the ids of steps that land in another way: inside the inner range, or with an echo.
TOO_CLOSE: Final = ":too_close"
WITH_SHADOW: Final = ":shadow"

# A step that is "not_ready" is carried out all the same; the others do nothing.
Remark = Literal[
    "not_ready", "not_learned", "not_held", "no_mark", "no_shadow", "wrong_target", "wrong_form", "over"
]


class Step(Struct, frozen=True):
    """`health` is the target's afterwards. `drained` is the attacker's healing, even past full health."""

    id: str
    lines: tuple[Line, ...]
    remark: Remark | None
    health: float
    energy: float
    drained: float
    absorbed: float

    @property
    def damage(self) -> float:
        return sum(line.dealt for line in self.lines if not line.on_attacker)


class Calculation(Struct, frozen=True):
    """`burning` are the turns after the combo, until damage over time has ended and marks have burst."""

    ranks: dict[str, int]
    resource: Resource
    attacker: Stats
    defender: Stats | None
    reachable: bool
    health: float
    max_health: float
    steps: tuple[Step, ...]
    burning: tuple[Step, ...]

    @property
    def damage(self) -> float:
        return sum(step.damage for step in self.steps)

    @property
    def burn(self) -> float:
        return sum(step.damage for step in self.burning)

    @property
    def health_left(self) -> float:
        steps = (*self.steps, *self.burning)
        return steps[-1].health if steps else self.health


def moves_of(patch: Patch, champion: str) -> dict[str, Move]:
    """By step id, all that a champion could do with any spells and items. Two items may share an action."""
    kits = (
        kit(patch, champion, tuple(patch.spells), tuple(patch.items), form) for form in patch.forms[champion]
    )
    moves = {}
    for move in sorted(
        (move for each in kits for move, _ in each.moves), key=lambda move: move.source != "skill"
    ):
        step = f"{move.action.id}.{move.slot}" if move.source == "item" else move.action.id
        moves[step] = move
        if move.inner:
            moves[step + TOO_CLOSE] = move
        if move.action.echoed:
            moves[step + WITH_SHADOW] = move
    return moves


def calculate(patch: Patch, question: Question) -> Calculation:
    """Raises `MissingError` for anything that the question names and the patch lacks."""
    bench = _Bench(patch, question)
    me, foe, health = bench.me, bench.foe, bench.health()
    attacker, defender = me.stats, foe.stats if bench.target == FOE else None
    steps = tuple(bench.take(step) for step in question.steps)
    burning: list[Step] = []
    while bench.may_hurt_later() and foe.hp and me.hp and len(burning) < _MOST_BURNING_TURNS:
        burning.append(bench.take(NEXT_TURN))
    while burning and not burning[-1].damage:
        burning.pop()
    resource = patch.balance.champions[me.was.id].resource
    reachable = is_reachable(patch, me.was) and (defender is None or is_reachable(patch, foe.was))
    return Calculation(
        me.was.ranks, resource, attacker, defender, reachable, health, bench.max_health, steps, tuple(burning)
    )


class _Bench:
    def __init__(self, patch: Patch, question: Question) -> None:
        state, self.max_health = position(patch, question)
        self.moves = moves_of(patch, state.blue.champion.id)
        for step in question.steps:
            if step not in {BASIC_ATTACK, NEXT_TURN, *self.moves}:
                raise MissingError("step", step)
        used = [self.moves[step] for step in question.steps if step in self.moves]
        spells = tuple(dict.fromkeys(move.slot for move in used if move.source == "spell"))
        state = replace(state, blue=replace(state.blue, champion=replace(state.blue.champion, spells=spells)))
        self.me, self.foe = fighters(state, BASIC_ATTACK, "WAIT")
        open_turn(self.me, self.foe)
        self.me.choice = replace(self.me.choice, fixed_swings=1)
        self.watcher = Watcher(self.me, self.foe)
        # None is the tower.
        self.target: Target | None = (
            FOE if question.target == "champion" else next(iter(self.me.ground.enemies.opposed), None)
        )

    def health(self) -> float:
        if self.target is None:
            return points(max(self.foe.team.tower_hp - self.me.tower_damage, 0))
        return points(self.foe.hp if self.target == FOE else self.me.prey[0].hp[0])

    def may_hurt_later(self) -> bool:
        is_marked = any(buff.stat is None and buff.turns for buff in self.foe.buffs)
        return bool(self.foe.stats.burn) or (is_marked and "turn_end" in self.me.kit.hooks)

    def take(self, step: str) -> Step:
        me, foe = self.me, self.foe
        self.watcher.lines.clear()
        me.events.clear()
        remark: Remark | None = None
        if not (self.health() and me.hp):
            remark = "over"
        elif step == NEXT_TURN:
            self._end_turn()
        elif step == BASIC_ATTACK:
            self._swing()
        else:
            remark = self._cast(step)
        drained = points(me.healing)
        settle(me)
        settle(foe)
        absorbed = sum(each.amount for each in me.events if type(each) is Shielded and each.by == foe.side)
        lines = tuple(self.watcher.lines)
        return Step(step, lines, remark, self.health(), points(me.energy), drained, absorbed)

    def _swing(self) -> None:
        me, foe, raw = self.me, self.foe, self.me.stats.attack_damage
        terms: tuple[Term, ...] = (Term("attack_damage", raw, 1),)
        if isinstance(self.target, Minion) and (extra := me.stats.minion_damage):
            raw, terms = raw + extra, (*terms, Term("minion_damage", extra))
        if self.target is not None:
            with self.watcher.dealing(me, BASIC_ATTACK, Damage(self.target, raw, "physical"), terms):
                swing(me, foe, self.target)
            return
        tower = me.patch.balance.tower
        line = Line(
            source=BASIC_ATTACK,
            triggered=False,
            on_attacker=False,
            raw=raw,
            terms=terms,
            damage_type="physical",
            resistance=tower.armor,
            share=1 if me.ground.allies.under_tower else tower.share_without_minions,
        )
        with self.watcher.measuring(line):
            swing_at_tower(me, foe)

    def _cast(self, step: str) -> Remark | None:
        move, echoed = self.moves[step], step.endswith(WITH_SHADOW)
        me, foe, action, target = self.me, self.foe, move.action, self.target
        if move.source == "skill" and move.slot not in me.was.ranks:
            return "not_learned"
        if move.source == "skill" and all(move is not own for own, _ in me.kit.moves):
            return "wrong_form"
        if move.source == "item" and move.slot not in me.items:
            return "not_held"
        if action.delivery and (target is None or (action.delivery == "targeted" and target != FOE)):
            return "wrong_target"
        if target != FOE and step.endswith((TOO_CLOSE, WITH_SHADOW)):
            return "wrong_target"
        if echoed and not me.stats.second_origin:
            return "no_shadow"
        if action.needs_mark and not find(foe.buffs, action.needs_mark):
            return "no_mark"
        now = replace(me.was, energy=me.energy, ready_on=me.ready_on, buffs=me.buffs)
        is_ready = move in ready_moves(now, me.kit, me.turn)
        move = self.watcher.watched_move(move)
        begin_cast(me, foe, move)
        me.energy = max(me.energy, 0)
        if action.delivery and target:
            # A skillshot that strikes a minion has been blocked by it.
            blocked = isinstance(target, Minion) and action.delivery == "skillshot"
            why = "too_close" if step.endswith(TOO_CLOSE) else "exposed"
            cause = Cause(action.id, why=why, echo="too" if echoed else None)
            release(me, foe, move, cause, (target,), landed=not blocked)
        return None if is_ready else "not_ready"

    def _end_turn(self) -> None:
        me, foe = self.me, self.foe
        ticks = _ticks(foe, me, on_attacker=False) | _ticks(me, foe, on_attacker=True)
        close_turn(me, foe)
        for event in me.events:
            if type(event) is Hurt and (line := ticks.get((event.by, event.source))):
                self.watcher.lines.append(replace(line, dealt=event.damage))
        for each in (me, foe):
            each.turn += 1
        self.watcher.equip(me)
        open_turn(me, foe)


def _ticks(bearer: Fighter, other: Fighter, *, on_attacker: bool) -> dict[tuple[str, str], Line]:
    """The bearer's damage over time by side and tag, with all the stacks of a tag in one line."""
    lines: dict[tuple[str, str], Line] = {}
    for buff in bearer.buffs:
        if damage_type := OVER_TIME.get(buff.stat):
            empty = Line(
                source=buff.tag, triggered=True, on_attacker=on_attacker, raw=0, damage_type=damage_type
            )
            line = lines.setdefault((bearer.side, buff.tag), empty)
            line.raw += buff.value
            note_defences(line, bearer.stats, other.stats)
    return lines
