"""Every figure of a turn, tersely, for the log."""

from msgspec import Struct

from engine import Event, Side
from engine.model import events
from matches.story.doings import Doings
from matches.story.fight import qualifier
from matches.story.menu import action_name, source_name
from matches.story.phrase import shown
from matches.story.voice import Voice


class Note(Struct, frozen=True):
    """`side` is who did it, or whom it befell."""

    side: Side
    text: str


def notes(voice: Voice, me: Doings, foe: Doings) -> list[Note]:
    texts = (
        _text(voice, me.champion, foe.champion, event) or _hindrance(voice, event) for event in me.events
    )
    return [Note(me.side, text) for text in texts if text]


def _hindrance(voice: Voice, event: Event) -> str | None:
    say = voice.book.say
    if isinstance(event, events.Disabled):
        return say(f"notes.{event.resisted or 'disabled'}", control=say(f"controls.{event.control}"))
    return say("notes.pulled") if isinstance(event, events.Knocked) and event.pulled else None


def _text(voice: Voice, champion: str, opponent: str, event: Event) -> str | None:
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
                source=source_name(voice.language, voice.patch, opponent, event.source),
                damage=event.damage,
            )
        case events.Healed() if shown(event.amount):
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
    hit = say(f"notes.{key}", skill=skill, swings=attack.swings, damage=attack.damage)
    return say(f"notes.{how}", hit=hit) if (how := qualifier(attack)) else hit
