"""The bots as characters: who they are, and when they have something to say."""

from engine import OPPONENT, Frame, Report, Side
from matches.story.book import book
from matches.story.doings import Doings, gather, harm_taken
from matches.story.fight import verdict
from matches.story.voice import scatter

_LOW_HEALTH = 0.3
_CS_LEAD = 5
_SMALL_TALK_TURNS = 13
# A bot remarks on one in so many of these, and on every other occasion.
_ONE_IN = {"hit": 3, "hurt": 3, "missed": 3, "evaded": 3, "vanished": 2, "siege": 3, "low": 3}


def bot_name(language: str, bot: str) -> str:
    return book(language).say(f"bots.{bot}.name")


def bot_blurb(language: str, bot: str) -> str:
    return book(language).say(f"bots.{bot}.blurb")


def occasion(side: Side, report: Report | None, frame: Frame) -> str | None:
    """What the bot on that side would speak of, if it speaks this turn."""
    if frame.winner:
        return "draw" if frame.winner == "draw" else "won" if frame.winner == side else "lost"
    if report is None:
        return "start"
    if frame.side(side).hidden:
        return None
    doings = gather(report, frame)
    bot, player = doings[side], doings[OPPONENT[side]]
    if topic := _fight_topic(bot, player) or _lane_topic(bot, player):
        return None if scatter(topic, report.turn) % _ONE_IN.get(topic, 1) else topic
    if report.turn % _SMALL_TALK_TURNS:
        return None
    lead = bot.after.cs - player.after.cs
    return "ahead" if lead >= _CS_LEAD else "behind" if lead <= -_CS_LEAD else "idle"


def _fight_topic(bot: Doings, player: Doings) -> str | None:
    if "tower" in player.hurt:
        return "dived"
    if player.choice == "FLASH":
        return "flashed"
    if any(hit.ambush for hit in player.hits):
        return "ambushed"
    if bot.dealt or player.dealt:
        if player.dealt and bot.after.hp < bot.after.max_hp * _LOW_HEALTH:
            return "low"
        result = verdict(harm_taken(player, bot), harm_taken(bot, player))
        return (
            "hit" if result == "won" and bot.dealt else "hurt" if result == "lost" and player.dealt else None
        )
    return "evaded" if _wasted_a_skill(player) else "missed" if _wasted_a_skill(bot) else None


def _wasted_a_skill(me: Doings) -> bool:
    return me.cast is not None and me.cast.result != "hit"


def _lane_topic(bot: Doings, player: Doings) -> str | None:
    if bot.recall == "home":
        return "recall"
    if "champion" in player.tower_damage:
        return "siege"
    return "vanished" if player.vanished else None
