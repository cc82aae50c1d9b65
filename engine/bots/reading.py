"""The plain facts of a position, as the rule-of-thumb bots read them."""

from functools import cached_property

from engine.bots.forecast import Forecasts
from engine.bots.purposes import Purpose, purposes
from engine.model.choices import BASIC_ATTACK, FORCED, KITE, Choice, without_item
from engine.model.lane import ENEMY_TOWER, OPPONENT, OWN_TOWER, Side, distance, mirror
from engine.model.state import View
from engine.model.units import fixed
from engine.rules.field import field
from engine.rules.offers import choices, ready_moves
from engine.rules.quiet import farming_choice

_MANA_RESERVE = 0.3
_DARING_HEALTH = 0.6


class Reading:
    def __init__(self, view: View, side: Side, offered: list[str]) -> None:
        patch = view.patch
        team, enemy = view.teams(side)
        self.view, self.side, self.offered = view, side, offered
        self.me, self.foe = team.champion, enemy.champion
        self.stats = self.me.stats(patch)
        self.choices = self.me.kit(patch).choices
        self.health = self.me.hp / self.stats.max_hp
        self.foe_health = self.foe.hp / self.foe.stats(patch).max_hp
        self.gap = distance(self.me.at, mirror(self.foe.at))
        self.foe_in_sight = not (self.foe.hidden or self.foe.away)
        self.under_enemy_tower = distance(self.me.at, ENEMY_TOWER) <= patch.tower_range
        self.numbers = self.me.numbers(patch)
        self.forced = FORCED.get(self.stats.control)
        self.foe_is_disabled = self.foe_in_sight and self.foe.stats(patch).control is not None
        self.is_brawl = view.goals.purse > 0
        self.uses_mana = self.numbers.resource == "mana"
        self.is_short_of_mana = self.uses_mana and self.me.energy < self.stats.max_energy * _MANA_RESERVE

    @cached_property
    def forecasts(self) -> Forecasts:
        return Forecasts(self.view, self.side)

    @property
    def has_escort(self) -> bool:
        """Whether the enemy tower has allied minions to shoot at."""
        return bool(field(self.view, self.side).ground.allies.under_tower)

    @property
    def has_skillshot_ready(self) -> bool:
        return any(
            self.choices[choice].aimed and _delivery(self.choices[choice]) == "skillshot"
            for choice in self.offered
        )

    @property
    def is_primed(self) -> bool:
        return any(self.serves(choice, "primed") for choice in self.offered)

    @property
    def outranges(self) -> bool:
        return self.numbers.ranged and not self.foe.numbers(self.view.patch).ranged

    @property
    def is_rich(self) -> bool:
        """Whether the bot can pay for the item that it wants most."""
        items = self.view.patch.balance.items
        return any(self.me.gold >= fixed(items[name].price) for name in self.numbers.recommended_items[:1])

    def serves(self, choice: str, *wanted: Purpose) -> bool:
        move = self.choices[choice].move
        return move is not None and not purposes(self.view.patch, self.me.id, move).isdisjoint(wanted)

    def opens_ultimate(self, choice: str) -> bool:
        """Whether it is the ultimate's first cast, at an opponent in sight."""
        move = self.choices[choice].move
        is_attack = self.foe_in_sight and self.choices[choice].attacks
        return bool(is_attack and move and move.is_ultimate and not move.action.recast)

    def gathers_for_ultimate(self, choice: str) -> bool:
        return self.awaits_knock_up and self.serves(choice, "gather")

    def lifts_for_ultimate(self, choice: str) -> bool:
        return self.awaits_knock_up and self.choices[choice].aimed and self.serves(choice, "lift")

    @cached_property
    def awaits_knock_up(self) -> bool:
        """Whether an ultimate is ready, but for an opponent in the air."""
        ready = ready_moves(self.me, self.me.kit(self.view.patch), self.view.turn + 1)
        return any(move.action.needs_mark == "airborne" for move in ready) and not self.midair_attack()

    def skill_for(self, stance: str, *wanted: Purpose) -> str | None:
        """The stance with a skill that serves one of these purposes."""
        paired = (choice for choice in self.offered if self.choices[choice].stance == stance)
        return next((choice for choice in paired if self.serves(choice, *wanted)), None)

    def standing_attack(self) -> str | None:
        """A skill that reaches the opponent without a move."""
        offered = (self.choices[choice] for choice in self.offered)
        return next(
            (
                each.id
                for each in offered
                if each.aimed
                and each.motion == "stand"
                and not (self._spends_spell(each.id) or self.is_wasted(each.id))
            ),
            None,
        )

    def is_wasted(self, choice: str) -> bool:
        """A finisher too early, a pull on somebody in reach, or a blade too near, or a shot at a wall."""
        move, motion = self.choices[choice].move, self.choices[choice].motion
        if move and move.action.is_projectile and self.foe.stats(self.view.patch).walled:
            return True
        if move and move.inner and (motion == "ALL_IN" or self.gap <= move.inner):
            return True
        if self.serves(choice, "finish"):
            return not self.forecasts[choice].can_kill
        return self.serves(choice, "pull") and self.gap <= self.stats.reach

    def is_safe(self, choice: str) -> bool:
        """From the enemy tower. An armed swing or a leap is worth the risk that its target runs there."""
        risk = self.forecasts[choice].under_tower
        if risk == "maybe" and self.health > _DARING_HEALTH and self.serves(choice, "arm", "leap"):
            return distance(self.foe.at, OWN_TOWER) > self.view.patch.tower_range
        return risk == "no"

    def opener(self) -> str | None:
        """An attack that does no damage itself, but brings the opponent into a fight."""
        return next(
            (
                choice
                for choice in self.offered
                if self.serves(choice, "open", "pull") and not self.is_wasted(choice) and self.is_safe(choice)
            ),
            None,
        )

    def origin_placing(self) -> str | None:
        """A second origin, or whatever else strengthens the skillshot that is ready."""
        if self.stats.second_origin or not self.foe_in_sight or not self.has_skillshot_ready:
            return None
        return self.skill_for(self.farm(), "origin", "prime")

    def echoed_attack(self) -> str | None:
        """The best skill that is also cast from the bot's second origin, or that it has primed."""
        pokes = self.pokes() if self.stats.second_origin or self.is_primed else []
        moves = ((choice, self.choices[choice].move) for choice in pokes)
        echoed = [
            choice for choice, move in moves if move and (move.action.echoed or move.action.only_during)
        ]
        return self.strongest(echoed) if echoed else None

    def escape(self) -> str | None:
        """A dash that takes the bot farther from the opponent."""
        origin = self.stats.second_origin
        is_farther = origin is not None and distance(origin, mirror(self.foe.at)) > self.gap
        dashes = (choice for choice in self.offered if self.serves(choice, "escape"))
        return next((each for each in dashes if is_farther or self.choices[each].motion != "swap"), None)

    def form_change(self) -> str | None:
        """Another form, when no attacking skill of this one is ready and in range."""
        if not self.numbers.forms:
            return None
        attacks = (self.choices[choice].move for choice in self.offered if self.choices[choice].aimed)
        is_armed = any(move and move.source == "skill" and move.action.from_form is None for move in attacks)
        return None if is_armed else self.skill_for(self.farm(), "form")

    def walling(self) -> str | None:
        """A wall, when the opponent has a projectile to throw."""
        wall = self.skill_for(self.farm(), "wall")
        return wall if wall and any(map(self._is_foes_projectile, self._replies())) else None

    def gathering(self) -> str | None:
        """A skill on the wave that stacks up to a stronger one."""
        cast = self.skill_for("CS_PUSH", "gather")
        return cast if cast and self.is_safe(cast) else None

    def lifting(self) -> str | None:
        """Of the attacks that throw the opponent into the air, the one that fewest replies evade."""
        lifts = [
            choice
            for choice in self.offered
            if self.choices[choice].stance is None and self.serves(choice, "lift")
        ]
        usable = (choice for choice in lifts if self.is_safe(choice) and not self.is_wasted(choice))
        return max(usable, key=lambda choice: len(self.forecasts[choice].beats), default=None)

    def midair_attack(self) -> str | None:
        """An attack that is offered only while the opponent is in the air."""
        moves = ((choice, self.choices[choice].move) for choice in self.offered)
        return next((choice for choice, move in moves if move and move.action.needs_mark == "airborne"), None)

    def repelling(self) -> str | None:
        """An attack from where the bot stands that knocks a nearby opponent away."""
        standing = (choice for choice in self.offered if self.choices[choice].motion == "stand")
        return next((each for each in standing if self.serves(each, "repel")), None)

    def weaving(self) -> str | None:
        """A dash through a minion, if it kills the minion or may slip a skillshot."""
        dash = next((each for each in self.offered if self.choices[each].motion == "through_minion"), None)
        if not dash or not self.is_safe(dash):
            return None
        is_aimed_at = any(each.aimed and _delivery(each) == "skillshot" for each in self._replies())
        return dash if is_aimed_at or self.forecasts[dash].last_hits else None

    def scouting(self) -> str | None:
        return self.skill_for(self.farm(), "scout")

    def pursuit(self) -> str | None:
        return next((choice for choice in self.offered if self.choices[choice].motion == "pursue"), None)

    def farm(self) -> str:
        return self.forced or farming_choice(self.view, self.side) or "RETREAT"

    def with_help(self, stance: str, *actions: str) -> str:
        """The stance with the first of these self-casts that is offered, else alone."""
        offered = {without_item(choice): choice for choice in reversed(self.offered)}
        helped = first_offered(list(offered), *(f"{stance}+{action}" for action in actions))
        return offered[helped] if helped else stance

    def guarded(self, stance: str, *actions: str) -> str:
        """`with_help`, or failing that with a skill that shields or speeds a retreat."""
        if (helped := self.with_help(stance, *actions)) != stance:
            return helped
        running = self.skill_for(stance, "run") if stance == "RETREAT" else None
        return running or self.skill_for(stance, "guard") or stance

    def safe_attacks(self) -> list[str]:
        """Attacks that are safe from the tower, spend no summoner spell and waste no skill."""
        return [
            choice
            for choice in self.forecasts
            if self.choices[choice].attacks
            and self.forecasts[choice].damage
            and self.is_safe(choice)
            and not (self._spends_spell(choice) or self.is_wasted(choice))
        ]

    def pokes(self) -> list[str]:
        return [choice for choice in self.safe_attacks() if self.choices[choice].motion == "stand"]

    def kiting(self, choice: str) -> str:
        """A swing on the move, where standing still would let a melee opponent come."""
        return KITE if choice == BASIC_ATTACK and self.outranges and KITE in self.offered else choice

    def strongest(self, attacks: list[str]) -> str:
        return max(attacks, key=lambda choice: self.forecasts[choice].damage)

    def _replies(self) -> list[Choice]:
        known = self.foe.kit(self.view.patch).choices
        return [known[reply] for reply in choices(self.view, OPPONENT[self.side])]

    def _is_foes_projectile(self, reply: Choice) -> bool:
        if reply.aimed and reply.move and reply.move.action.is_projectile:
            return True
        return reply.id == BASIC_ATTACK and self.foe.kit(self.view.patch).ranged

    def _spends_spell(self, choice: str) -> bool:
        move = self.choices[choice].move
        return move is not None and move.source in {"spell", "item"}


def first_offered(offered: list[str], *wanted: str) -> str | None:
    return next((choice for choice in wanted if choice in offered), None)


def _delivery(choice: Choice) -> str | None:
    return choice.move.action.delivery if choice.move else None
