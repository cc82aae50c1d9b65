"""The plain facts of a position, as the rule-of-thumb bots read them."""

from functools import cached_property

from engine.bots.base import first_offered
from engine.model.choices import Choice, without_item
from engine.model.lane import ENEMY_TOWER, Side, distance, mirror
from engine.model.state import View
from engine.rules.field import field
from engine.rules.forecast import Forecast, forecast
from engine.rules.quiet import farming_choice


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

    @cached_property
    def forecasts(self) -> dict[str, Forecast]:
        return forecast(self.view, self.side)

    @property
    def has_escort(self) -> bool:
        """Whether the enemy tower has his minions to shoot at."""
        team, enemy = self.view.teams(self.side)
        return bool(
            field(self.view.patch, self.view.turn + 1, team.waves, enemy.waves).ground.allies.under_tower
        )

    @property
    def has_skillshot_ready(self) -> bool:
        return any(
            self.choices[choice].aimed and _delivery(self.choices[choice]) == "skillshot"
            for choice in self.offered
        )

    def standing_attack(self) -> str | None:
        """A skill that he can cast at the opponent from where he is."""
        offered = (self.choices[choice] for choice in self.offered)
        return next(
            (
                each.id
                for each in offered
                if each.aimed and each.motion == "stand" and not self._spends_spell(each.id)
            ),
            None,
        )

    def pursuit(self) -> str | None:
        return next((choice for choice in self.offered if self.choices[choice].motion == "pursue"), None)

    def farm(self) -> str:
        return farming_choice(self.view, self.side) or "RETREAT"

    def with_help(self, stance: str, *actions: str) -> str:
        """The stance with the first of these self-casts that is offered, else alone."""
        offered = {without_item(choice): choice for choice in reversed(self.offered)}
        helped = first_offered(list(offered), *(f"{stance}+{action}" for action in actions))
        return offered[helped] if helped else stance

    def safe_attacks(self) -> list[str]:
        """Attacks that cannot end under the enemy tower and spend no summoner spell."""
        return [
            choice
            for choice, outlook in self.forecasts.items()
            if outlook.damage and outlook.under_tower == "no" and not self._spends_spell(choice)
        ]

    def pokes(self) -> list[str]:
        return [choice for choice in self.safe_attacks() if self.choices[choice].motion == "stand"]

    def strongest(self, choices: list[str]) -> str:
        return max(choices, key=lambda choice: self.forecasts[choice].damage)

    def _spends_spell(self, choice: str) -> bool:
        move = self.choices[choice].move
        return move is not None and move.source in {"spell", "item"}


def _delivery(choice: Choice) -> str | None:
    return choice.move.action.delivery if choice.move else None
