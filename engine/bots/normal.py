from random import Random

from engine.bots.base import Bot, Decision, first_offered
from engine.bots.patterns import Memory
from engine.bots.reading import Reading
from engine.model.lane import Side
from engine.model.state import View

_DESPERATE_HEALTH = 0.22
_DANGER_HEALTH = 0.38
_POTION_HEALTH = 0.65
_FAIR_TRADE_MARGIN = 0.08
_CLEAR_LEAD = 0.25
_HABIT_CHANCE = 0.75
_POKE_CHANCE = 0.3
_ENGAGE_CHANCE = 0.4
_PUSH_CHANCE = 0.12


class NormalBot(Bot):
    """Takes last hits, trades when it is not behind, finishes what it can, and backs off when in danger."""

    def think(self, view: View, side: Side, offered: list[str], random: Random, memory: Memory) -> Decision:
        now = Reading(view, side, offered)
        urgent = _finish(now) or _survive(now)
        return Decision(urgent or self._habit(now, random) or _trade(now, random) or _farm(now, random))

    def _habit(self, now: Reading, random: Random) -> str | None:
        return self.style.habit(now) if self.style and random.random() < _HABIT_CHANCE else None


def _finish(now: Reading) -> str | None:
    if not now.foe_in_sight or now.foe_health > 0.5:
        return None
    lethal = [
        choice
        for choice, outlook in now.forecasts.items()
        if outlook.can_kill and (outlook.under_tower == "no" or now.health > 0.6)
    ]
    return max(lethal, key=lambda choice: len(now.forecasts[choice].beats), default=None)


def _survive(now: Reading) -> str | None:
    threatened = not now.foe.away and now.gap <= now.stats.move + now.stats.reach
    if now.me.channel:
        return "RECALL"
    if now.health >= _DANGER_HEALTH or (now.health > now.foe_health and not now.under_enemy_tower):
        return None
    if threatened and now.health < _DESPERATE_HEALTH and now.gap <= now.stats.move / 2:
        return first_offered(now.offered, "FLASH") or now.with_help("RETREAT", "HEAL", "BARRIER", "W1_SELF")
    if "RECALL" in now.offered and not threatened:
        return "RECALL"
    can_recall = now.me.recalls < now.view.patch.balance.recall.per_match
    if can_recall or now.under_enemy_tower or (threatened and now.gap <= now.stats.move / 2):
        return now.with_help("RETREAT", "POTION", "W1_SELF")
    return None


def _trade(now: Reading, random: Random) -> str | None:
    if not now.foe_in_sight or not (attacks := now.safe_attacks()):
        return None
    lead = now.health - now.foe_health
    follow_ups = [choice for choice in attacks if now.choices[choice].motion == "pursue"]
    if follow_ups and lead > -_FAIR_TRADE_MARGIN:
        return now.strongest(follow_ups)
    if now.gap <= now.view.patch.balance.stances.press_cells:
        if lead > -_FAIR_TRADE_MARGIN:
            return now.strongest(attacks)
        return now.with_help(now.farm(), "W1_SELF")
    if lead > _CLEAR_LEAD and random.random() < _ENGAGE_CHANCE:
        return now.strongest(attacks)
    if "CS_SAFE" not in now.offered and random.random() < _POKE_CHANCE and (pokes := now.pokes()):
        return now.strongest(pokes)
    return None


def _farm(now: Reading, random: Random) -> str:
    if now.foe.away and (siege := first_offered(now.offered, "CS_PUSH")):
        return siege
    if "CS_SAFE" not in now.offered and "CS_PUSH" in now.offered and random.random() < _PUSH_CHANCE:
        return "CS_PUSH" if now.forecasts["CS_PUSH"].under_tower == "no" else now.farm()
    return now.with_help(now.farm(), "POTION") if now.health < _POTION_HEALTH else now.farm()
