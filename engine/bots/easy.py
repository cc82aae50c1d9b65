from random import Random

from engine.bots.base import Bot
from engine.bots.reading import Reading
from engine.model.lane import Side
from engine.model.state import View

_ATTACK_CHANCE = 0.16
_DODGE_CHANCE = 0.04
_DAYDREAM_CHANCE = 0.14
_PANIC_HEALTH = 0.2
_POTION_HEALTH = 0.4


class EasyBot(Bot):
    """Farms, attacks now and then without thinking of cover, and seldom dodges."""

    def choose(self, view: View, side: Side, offered: list[str], random: Random) -> str:
        now = Reading(view, side, offered)
        if now.me.channel:
            return "RECALL"
        if now.health < _PANIC_HEALTH and random.random() < 0.5:
            return "RECALL" if "RECALL" in offered else "RETREAT"
        if random.random() < _ATTACK_CHANCE and (attacks := now.safe_attacks()):
            return random.choice(attacks)
        if "MV_DODGE" in offered and random.random() < _DODGE_CHANCE:
            return "MV_DODGE"
        if (
            "PRESS" in offered
            and random.random() < _DAYDREAM_CHANCE
            and now.forecasts["PRESS"].under_tower == "no"
        ):
            return "PRESS"
        return now.with_help(now.farm(), "POTION") if now.health < _POTION_HEALTH else now.farm()
