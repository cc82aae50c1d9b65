"""The beats of a fight: hits, misses, trades, and what they cost."""

from collections.abc import Iterator

from engine import OPPONENT
from engine.model.events import Attack
from matches.story.beat import Beat, Weight
from matches.story.doings import Doings, harm_taken
from matches.story.menu import action_name, source_name
from matches.story.phrase import Value, shown
from matches.story.voice import Voice

_CLEAR_LEAD = 1.2
_MISS_PICTURES = {"cover": "block", "screen": "block", "blink": "flash", "bush": "vanish", "blind": "probe"}


def fight_beats(voice: Voice, left: Doings, right: Doings) -> Iterator[Beat]:
    is_trade = bool(left.dealt and right.dealt) and not any(hit.ambush for hit in left.hits + right.hits)
    if is_trade:
        yield _trade(voice, left, right)
    for me, foe in ((left, right), (right, left)):
        if me.dealt and not is_trade:
            yield _hit(voice, me, foe)
        if me.attacked:
            yield from _rest_of_attack(voice, me, foe)
        if me.events:
            yield from _aftermath(voice, me, foe)


def verdict(mine: float, theirs: float) -> str:
    return "won" if mine > theirs * _CLEAR_LEAD else "lost" if theirs > mine * _CLEAR_LEAD else "even"


def _trade(voice: Voice, me: Doings, foe: Doings) -> Beat:
    skill, reply = _weapons(voice, me), _weapons(voice, foe)
    result = verdict(me.dealt, foe.dealt)
    if shown(me.dealt) == shown(foe.dealt):
        result = "mirror"
    elif skill == reply:
        result = "alike"
    elif result != verdict(harm_taken(foe, me), harm_taken(me, foe)) or not (me.after.hp and foe.after.hp):
        # Shields, minions, towers or a death have overturned what the two figures say.
        result = "plain"
    values: dict[str, Value] = {"skill": skill, "damage": me.dealt, "reply": reply, "taken": foe.dealt}
    victor, victim = (me, foe) if me.after.hp else (foe, me)
    return Beat(Weight.HIT, me.side, (f"trade.{result}",), values, "trade", victim.side, victor.dealt)


def _weapons(voice: Voice, me: Doings) -> str:
    first, *rest = (_name(voice, me, hit) for hit in me.hits if hit.damage)
    return voice.book.say("joined.pair", first=first, second=rest[0]) if rest else first


def _hit(voice: Voice, me: Doings, foe: Doings) -> Beat:
    first, *rest = (hit for hit in me.hits if hit.damage)
    manner = "combo" if rest else "charge" if first is me.swings and me.stance == "ALL_IN" else "hit"
    deed = voice.book.key_for(me.champion, f"actions.{first.action}.{manner}")
    if deed not in voice.book:
        deed = f"deeds.{manner}"
    values: dict[str, Value] = {
        "skill": _name(voice, me, first),
        "damage": me.dealt,
        "swings": me.hits[-1].swings,
    }
    keys = (f"moments.{_moment(first, foe)}", deed)
    return Beat(Weight.HIT + first.ambush, me.side, keys, values, _picture(first, foe), foe.side, me.dealt)


def _moment(attack: Attack, foe: Doings) -> str:
    """What the victim was doing, which is why it landed."""
    if attack.why == "blind":
        return "blind"
    if attack.ambush:
        return "ambush"
    if attack.why in {"caught", "no_cover"}:
        return attack.why
    return foe.stance or "attacking"


def _picture(attack: Attack, foe: Doings) -> str:
    if attack.ambush:
        return "ambush"
    if foe.knocked:
        return "kick"
    return {"skillshot": "poke", "area": "area", "targeted": "strike"}[attack.delivery]


def _rest_of_attack(voice: Voice, me: Doings, foe: Doings) -> Iterator[Beat]:
    cast, swings = me.cast, me.swings
    if cast and cast.result != "hit":
        yield _miss(voice, me, cast, Weight.DETAIL if me.dealt else Weight.MISS)
    elif swings and swings.result != "hit":
        yield _miss(voice, me, swings, Weight.MOVE if cast else Weight.MISS)
    if cast and cast.result == "hit" and not cast.damage:
        key = voice.book.key_for(me.champion, f"actions.{cast.action}.applied")
        picture = "area" if cast.delivery == "area" else "burn"
        yield Beat(Weight.MISS + 1, me.side, (key,), picture=picture)
    if foe.knocked and foe.after.hp:
        yield Beat(Weight.AFTERMATH + 2, foe.side, ("knocked",))


def _miss(voice: Voice, me: Doings, attack: Attack, weight: Weight) -> Beat:
    kind = "chases" if attack is me.swings and me.stance == "ALL_IN" else "misses"
    picture = _MISS_PICTURES.get(attack.why, "miss" if attack.delivery == "skillshot" else "chase")
    actor = OPPONENT[me.side] if picture == "vanish" else me.side
    values: dict[str, Value] = {"skill": _name(voice, me, attack)}
    return Beat(weight, me.side, (f"{kind}.{attack.why}",), values, picture, pictured=actor)


def _aftermath(voice: Voice, me: Doings, foe: Doings) -> Iterator[Beat]:
    side = me.side
    for source, damage in me.hurt.items():
        if source == "tower":
            yield Beat(Weight.TOWER_SHOT, side, ("hurt.tower",), {"damage": damage}, "dive", side, damage)
        elif shown(damage):
            key = f"hurt.{source}" if f"hurt.{source}" in voice.book else "hurt.other"
            values: dict[str, Value] = {"damage": damage, "source": source_name(voice.language, source)}
            yield Beat(Weight.GROWTH + 1, side, (key,), values, None, side, damage)
    if shown(me.shielded):
        # A shield is told after the damage that it took.
        weight = Weight.AFTERMATH if foe.dealt or "tower" in me.hurt else Weight.GROWTH
        yield Beat(weight, side, ("shielded",), {"amount": me.shielded}, "guard")
    if shown(me.healed):
        yield Beat(Weight.AFTERMATH, side, ("healed",), {"amount": me.healed}, "guard")


def _name(voice: Voice, me: Doings, attack: Attack) -> str:
    return action_name(voice.language, me.champion, attack.action)
