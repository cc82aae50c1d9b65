"""Every figure of a turn, tersely, for the log."""

from msgspec import Struct

from engine import Event, Side
from engine.model import events
from matches.story.doings import Doings
from matches.story.menu import action_name, source_name
from matches.story.voice import Voice


class Note(Struct, frozen=True):
    """`side` is who did it, or whom it befell."""

    side: Side
    text: str


def notes(voice: Voice, me: Doings) -> list[Note]:
    return [Note(me.side, text) for event in me.events if (text := _text(voice, me.champion, event))]


def _text(voice: Voice, champion: str, event: Event) -> str | None:
    say = voice.book.say
    match event:
        case events.LastHit():
            return say("notes.last_hit", count=event.count, gold=event.gold)
        case events.MissedCs():
            return say("notes.missed_cs", count=event.count)
        case events.Attack():
            return _attack(voice, champion, event)
        case events.Hurt():
            return say(
                "notes.hurt",
                source=source_name(voice.language, voice.patch, event.source),
                damage=event.damage,
            )
        case events.Healed():
            return say("notes.healed", amount=event.amount)
        case events.Shielded():
            return say("notes.shielded", amount=event.amount)
        case events.TowerHit():
            return say(f"notes.tower.{event.source}", damage=event.damage)
        case events.LevelUp():
            return say("notes.level", level=event.level)
    return None


def _attack(voice: Voice, champion: str, attack: events.Attack) -> str:
    say, skill = voice.book.say, action_name(voice.language, champion, attack.action)
    if attack.result != "hit":
        return say("notes.failed", skill=skill, why=say(f"whys.{attack.why}"))
    key = "swings" if attack.swings > 1 else "hit" if attack.damage else "applied"
    return say(f"notes.{key}", skill=skill, swings=attack.swings, damage=attack.damage)
