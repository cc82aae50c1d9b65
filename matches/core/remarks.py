"""When a bot has something to say, and about what. `story/banter.py` has the words.

A live match keeps its `Remarks` in its state, and a replay works out the same from the stored turns.
"""

from collections.abc import Callable, Iterator
from zlib import crc32

from msgspec import Struct

from engine import OPPONENT, Call, Frame, Report, Side, witnessed
from engine.model import BASIC_ATTACK, FORCED
from engine.model.events import Attack, Hurt, LastHit, Recall, TowerHit, Vision

_LOW_HEALTH = 0.3
_CS_LEAD = 5
_CLEAR_TRADE = 1.25
_SMALL_TALK_TURNS = 13
# The lengths of a run of like choices at which a bot names it, and at which it counts it aloud.
_NAMED_RUN = 3
_COUNTED_RUNS = (6, 10, 20)
# So many announcements in a row, all true or all false, make a reputation.
_REPUTATION = 3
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
# By verdict: what a bot says of the player's call, and of its own.
_OF_THEIR_CALL = {"called": "caught", "missed": "wrong", "fooled": "fooled", "bluffed": "unmoved"}
_OF_OWN_CALL = {"called": "right", "fooled": "tricked"}


class _Doings(Struct):
    """One side's part of a turn. `signs` name what its events show."""

    choice: str
    stance: str
    signs: set[str]
    dealt: float


# How each rival's habit shows in a turn's events.
_HABITS: dict[str, dict[str, Callable[[_Doings], bool]]] = {
    "farmer": {"farming": lambda bot: bot.stance == "CS_SAFE" and "last_hit" in bot.signs},
    "pusher": {
        "pushing": lambda bot: bot.stance == "CS_PUSH",
        "demolishing": lambda bot: "hit_tower" in bot.signs,
    },
    "poker": {
        "poking": lambda bot: bot.stance.endswith("_CAST") and not bot.signs.isdisjoint({"hit", "failed"})
    },
    "lurker": {"hiding": lambda bot: "vanished" in bot.signs, "pouncing": lambda bot: "ambush" in bot.signs},
    "diver": {"charging": lambda bot: bot.stance == "ALL_IN"},
}


class Remarks(Struct, frozen=True, omit_defaults=True):
    """`topic` is what the bot that plays `side` said of the last turn, and `said` counts each topic's uses.

    The player's last `run` choices were of one `kind`. Their last announcements were `truths` true ones in a
    row, or if it is negative, so many false ones.
    """

    character: str
    side: Side
    topic: str | None = None
    said: dict[str, int] = {}
    kind: str = ""
    run: int = 0
    truths: int = 0

    def after(self, report: Report, frame: Frame, calls: tuple[Call, ...], bet: str | None) -> "Remarks":
        """It reads only what both sides saw. `bet` is the choice that the bot predicted."""
        public = witnessed(report, None)
        kind = _kind(public.choice(OPPONENT[self.side]))
        run = self.run + 1 if kind and kind == self.kind else 1
        truths = self.truths
        for call in calls:
            if call.by != self.side and call.kind == "announce":
                truths = max(truths, 0) + 1 if call.verdict == "kept" else min(truths, 0) - 1
        topic = next(filter(None, self._topics(public, frame, calls, bet, run, truths)), None)
        said = self.said | {topic: self.said.get(topic, 0) + 1} if topic else self.said
        return Remarks(self.character, self.side, topic, said, kind, run, truths)

    def _topics(
        self, report: Report, frame: Frame, calls: tuple[Call, ...], bet: str | None, run: int, truths: int
    ) -> Iterator[str | None]:
        """The most urgent first."""
        bot, player = _doings(report, self.side), _doings(report, OPPONENT[self.side])
        habits = _HABITS.get(self.character, {})
        own = next((f"own.{name}" for name, shows in habits.items() if shows(bot)), None)
        if frame.side(self.side).hidden:
            # A parting word gives nothing away, since the player saw the bot hide.
            yield _if_due(own, report.turn) if "vanished" in bot.signs else None
            return
        if truths != self.truths and abs(truths) == _REPUTATION:
            yield "call.honest" if truths > 0 else "call.liar"
        for call in calls:
            topic = (_OF_OWN_CALL if call.by == self.side else _OF_THEIR_CALL).get(call.verdict or "")
            yield topic and f"call.{topic}"
        me = frame.side(self.side)
        event = _fight_topic(bot, player, is_low=me.hp < me.max_hp * _LOW_HEALTH) or _lane_topic(bot, player)
        if event in _PRESSING:
            yield _if_due(event, report.turn)
            return
        if not (self.topic or "").startswith(("read", "baited", "again")):
            yield None if report.turn % 2 else _if_due(_bet_topic(bot, player, bet), report.turn)
            yield self._run_topic(_kind(player.choice), run)
        yield _if_due(own, report.turn)
        yield _if_due(event or _small_talk(frame, self.side, report.turn), report.turn)

    def _run_topic(self, kind: str, run: int) -> str | None:
        """Everybody farms behind the minions, so that is named only once."""
        if run == _NAMED_RUN and kind != "other" and not (kind == "cover" and "read.cover" in self.said):
            return f"read.{kind}"
        return "again" if run in _COUNTED_RUNS and kind != "other" else None


def _doings(report: Report, side: Side) -> _Doings:
    choice = report.choice(side) or ""
    signs = set()
    for event in report.events:
        if event.by != side:
            continue
        match event:
            case LastHit():
                signs.add("last_hit")
            case Attack(result="hit"):
                signs |= {"hit", "ambush"} if event.ambush else {"hit"}
            case Attack():
                signs |= {"failed"} if event.action == BASIC_ATTACK else {"failed", "wasted_skill"}
            case Hurt(source="tower"):
                signs.add("shot_by_tower")
            case TowerHit(source="champion"):
                signs.add("hit_tower")
            case Recall(stage="home"):
                signs.add("home")
            case Vision(hidden=True):
                signs.add("vanished")
    return _Doings(choice, choice.partition("+")[0], signs, report.damage_by(side))


def _if_due(topic: str | None, turn: int) -> str | None:
    if not topic:
        return None
    one_in = _ONE_IN.get(topic, _ONE_IN.get(topic.partition(".")[0], 1))
    return topic if (crc32(f"{turn}{topic}".encode()) >> 8) % one_in == 0 else None


def _kind(choice: str | None) -> str:
    """It is empty for a choice that was unseen, or forced."""
    stance = (choice or "").partition("+")[0]
    if not stance or stance in FORCED.values():
        return ""
    return _KINDS_OF_STANCE.get(stance, "q" if stance.startswith("Q") else "other")


def _bet_topic(bot: _Doings, player: _Doings, bet: str | None) -> str | None:
    if not (bet and (kind := _kind(player.choice))):
        return None
    if player.choice == bet:
        return None if "failed" in bot.signs else f"read.{kind}"
    # The predicted choice with a potion added does not count as a bait.
    return "baited" if kind != _kind(bet) else None


def _small_talk(frame: Frame, side: Side, turn: int) -> str | None:
    if turn % _SMALL_TALK_TURNS:
        return None
    lead = frame.side(side).cs - frame.side(OPPONENT[side]).cs
    return "ahead" if lead >= _CS_LEAD else "behind" if lead <= -_CS_LEAD else "idle"


def _fight_topic(bot: _Doings, player: _Doings, *, is_low: bool) -> str | None:
    if "shot_by_tower" in player.signs:
        return "dived"
    if player.choice == "FLASH":
        return "flashed"
    if "ambush" in player.signs:
        return "ambushed"
    if player.dealt and is_low:
        return "low"
    if bot.dealt > player.dealt * _CLEAR_TRADE:
        return "hit" if "hit" in bot.signs else None
    if player.dealt:
        return "hurt" if player.dealt > bot.dealt * _CLEAR_TRADE else None
    return "evaded" if "wasted_skill" in player.signs else "missed" if "wasted_skill" in bot.signs else None


def _lane_topic(bot: _Doings, player: _Doings) -> str | None:
    if "home" in bot.signs:
        return "recall"
    if "hit_tower" in player.signs:
        return "siege"
    return "vanished" if "vanished" in player.signs else None
