"""When a bot has something to say, and about what."""

from collections.abc import Callable

from engine import OPPONENT, Frame, Report, Side, witnessed
from engine.model import FORCED
from engine.model.events import Attack
from matches.story.book import book
from matches.story.fight import verdict
from matches.story.menu import split_choice
from matches.story.side_turn import SideTurn, gather, harm_taken
from matches.story.voice import scatter

_LOW_HEALTH = 0.3
_CS_LEAD = 5
_SMALL_TALK_TURNS = 13
# A bot remarks on one in so many of these, and on every other occasion.
_ONE_IN = {
    **dict.fromkeys(("vanished", "read"), 2),
    **dict.fromkeys(("hit", "hurt", "missed", "evaded", "siege", "low", "own"), 3),
    **dict.fromkeys(("read.cover", "read.push", "baited"), 5),
    **dict.fromkeys(("own.farming", "own.pushing"), 13),
    "own.charging": 5,
    "own.pouncing": 1,
}
# These come before any talk of habits.
_PRESSING = frozenset({"dived", "flashed", "ambushed", "low", "recall"})
_KINDS_OF_STANCE = {
    "CS_SAFE": "cover",
    "WAIT": "cover",
    "CS_PUSH": "push",
    "PRESS": "forward",
    "MV_DODGE": "dodge",
    "RETREAT": "retreat",
    "BUSH_IN": "bush",
    "ALL_IN": "all_in",
}
# How each rival's habit shows in a turn's events.
_HABITS: dict[str, dict[str, Callable[[SideTurn], bool]]] = {
    "farmer": {"farming": lambda bot: bot.stance == "CS_SAFE" and bot.last_hits > 0},
    "pusher": {
        "pushing": lambda bot: bot.stance == "CS_PUSH",
        "demolishing": lambda bot: "champion" in bot.tower_damage,
    },
    "poker": {"poking": lambda bot: bot.stance is None and bot.cast is not None},
    "lurker": {
        "hiding": lambda bot: bot.vanished,
        "pouncing": lambda bot: any(hit.ambush for hit in bot.hits),
    },
    "diver": {"charging": lambda bot: bot.stance == "ALL_IN"},
}


class Banter:
    """The remarks of the bot that plays `side`. `seed` sets one match apart from the next."""

    def __init__(self, language: str, character: str, side: Side, seed: str = "") -> None:
        self._book, self._character, self._side, self._seed = book(language), character, side, seed
        self._last: dict[str, tuple[int, int]] = {}

    def line(self, report: Report | None, frame: Frame, called: str | None = None) -> str | None:
        """Asking twice about a turn gives the same line."""
        if not (topic := occasion(self._character, self._side, report, frame, called)):
            return None
        lines = self._book.entries[f"bots.{self._character}.lines.{topic}"]
        turn, index = self._last.get(topic) or (frame.turn, scatter(self._seed + topic, frame.turn))
        index = (index + (turn != frame.turn)) % len(lines)
        self._last[topic] = frame.turn, index
        return lines[index].fill({})


def occasion(
    character: str, side: Side, report: Report | None, frame: Frame, called: str | None = None
) -> str | None:
    """Return the topic of the bot's remark, if it makes one. `called` is the choice that it predicted."""
    if frame.winner:
        return "draw" if frame.winner == "draw" else "won" if frame.winner == side else "lost"
    if report is None:
        return "start"
    sides = gather(report, frame)
    bot, player = sides[side], sides[OPPONENT[side]]
    own = _own_topic(character, bot)
    if frame.side(side).hidden:
        # A parting word gives nothing away, since the player saw the bot hide.
        topics = [own] if bot.vanished else []
    else:
        event = _fight_topic(bot, player) or _lane_topic(bot, player)
        usual = event or _small_talk(bot, player, report.turn)
        topics = [event] if event in _PRESSING else [_read_topic(side, report, called), own, usual]
    return next((topic for topic in topics if topic and _is_due(topic, report.turn)), None)


def _is_due(topic: str, turn: int) -> bool:
    family = topic.partition(".")[0]
    return scatter(topic, turn) % _ONE_IN.get(topic, _ONE_IN.get(family, 1)) == 0


def _read_topic(side: Side, report: Report, called: str | None) -> str | None:
    """Speak only on even turns, which avoids two such remarks in a row without storing anything."""
    seen = witnessed(report, side).choice(OPPONENT[side])
    if called is None or seen is None or report.turn % 2 or split_choice(seen)[0] in FORCED.values():
        return None
    if seen == called:
        failed = any(
            isinstance(each, Attack) and each.by == side and each.result != "hit" for each in report.events
        )
        return None if failed else f"read.{_kind(seen)}"
    # The predicted choice with a potion added does not count as a bait.
    return "baited" if _kind(seen) != _kind(called) else None


def _kind(choice: str) -> str:
    stance, _ = split_choice(choice)
    return _KINDS_OF_STANCE.get(stance or "", "q" if choice.startswith("Q") else "other")


def _own_topic(character: str, bot: SideTurn) -> str | None:
    habits = _HABITS.get(character, {})
    return next((f"own.{name}" for name, shows in habits.items() if shows(bot)), None)


def _small_talk(bot: SideTurn, player: SideTurn, turn: int) -> str | None:
    if turn % _SMALL_TALK_TURNS:
        return None
    lead = bot.after.cs - player.after.cs
    return "ahead" if lead >= _CS_LEAD else "behind" if lead <= -_CS_LEAD else "idle"


def _fight_topic(bot: SideTurn, player: SideTurn) -> str | None:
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


def _wasted_a_skill(me: SideTurn) -> bool:
    return me.cast is not None and me.cast.result != "hit"


def _lane_topic(bot: SideTurn, player: SideTurn) -> str | None:
    if bot.recall == "home":
        return "recall"
    if "champion" in player.tower_damage:
        return "siege"
    return "vanished" if player.vanished else None
