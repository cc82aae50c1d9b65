"""The beats of a fight: hits, misses, trades, and what they cost."""

from collections.abc import Iterator

from engine import OPPONENT, Side
from engine.model import shown
from engine.model.events import Attack, Disabled
from matches.story.beat import Beat, Weight, When
from matches.story.menu import action_name, source_name
from matches.story.phrase import Value
from matches.story.side_turn import SideTurn, harm_taken
from matches.story.voice import Voice

_CLEAR_LEAD = 1.2
_MANNERS_OF_SWINGS: dict[str | None, str] = {"ALL_IN": "charge", "HARASS_POS": "kite"}
_HIT_PICTURES = {"skillshot": "poke", "area": "area", "targeted": "strike"}
_MISS_PICTURES = {"cover": "block", "screen": "block", "blink": "flash", "bush": "vanish", "blind": "probe"}


def fight_beats(voice: Voice, left: SideTurn, right: SideTurn) -> Iterator[Beat]:
    is_trade = (
        bool(left.dealt and right.dealt)
        and not any(hit.ambush for hit in left.hits + right.hits)
        and not (_absorbs(left, right.dealt) or _absorbs(right, left.dealt))
    )
    if is_trade:
        yield _trade(voice, left, right)
    for me, foe in ((left, right), (right, left)):
        if me.dealt and not is_trade:
            yield _absorbed_hit(voice, me, foe) if _absorbs(foe, me.dealt) else _hit(voice, me, foe)
        if me.attacked:
            yield from _rest_of_attack(voice, me, foe)
        if me.hurt or me.shielded or me.healed:
            yield from _side_effects(voice, me, foe)


def verdict(mine: float, theirs: float) -> str:
    return "won" if mine > theirs * _CLEAR_LEAD else "lost" if theirs > mine * _CLEAR_LEAD else "even"


def _absorbs(me: SideTurn, damage: float) -> bool:
    return 0 < shown(damage) <= shown(me.shielded)


def _when(me: SideTurn, attack: Attack) -> When:
    return When.AMBUSH if attack.ambush else When.SWINGS if attack is me.swings else When.CAST


def _trade(voice: Voice, me: SideTurn, foe: SideTurn) -> Beat:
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
    keys = (f"trade.{result}",)
    return Beat(Weight.HIT, me.side, keys, values, "trade", victim.side, victor.dealt, when=When.SWINGS)


def _weapons(voice: Voice, me: SideTurn) -> str:
    first, *rest = (_name(voice, me, hit) for hit in me.hits if hit.damage)
    return voice.book.say("joined.pair", first=first, second=rest[0]) if rest else first


def _hit(voice: Voice, me: SideTurn, foe: SideTurn) -> Beat:
    first, *rest = (hit for hit in me.hits if hit.damage)
    manner = "combo" if rest else _manner(me, first)
    deed = me.empowered(voice.book) or me.wording(voice.book, first.action, manner) or f"deeds.{manner}"
    values: dict[str, Value] = {
        "skill": _name(voice, me, first),
        "damage": me.dealt,
        "swings": me.hits[-1].swings,
    }
    keys = (f"moments.{_moment(voice, me, first, foe, manner)}", deed)
    weight, picture = Weight.HIT + first.ambush, _picture(voice, me, first, foe)
    return Beat(weight, me.side, keys, values, picture, foe.side, me.dealt, when=_when(me, first))


def _manner(me: SideTurn, attack: Attack) -> str:
    if attack is me.swings:
        return _MANNERS_OF_SWINGS.get(me.stance, "hit")
    return qualifier(attack) or "hit"


def qualifier(attack: Attack) -> str | None:
    """What made a hit weaker or stronger than it usually is."""
    if attack.shadow:
        return f"shadow_{attack.shadow}"
    return "too_close" if attack.why == "too_close" else None


def _absorbed_hit(voice: Voice, me: SideTurn, foe: SideTurn) -> Beat:
    values: dict[str, Value] = {"skill": _weapons(voice, me), "damage": me.dealt}
    when = _when(me, me.hits[0])
    return Beat(Weight.MISS + 2, me.side, ("absorbed.attack",), values, "guard", pictured=foe.side, when=when)


def _pierces(voice: Voice, me: SideTurn, attack: Attack) -> bool:
    powers = voice.patch.champions[me.champion] if voice.patch else ()
    return any(
        move.action.piercing for each in powers for move in each.moves if move.action.id == attack.action
    )


def _moment(voice: Voice, me: SideTurn, attack: Attack, foe: SideTurn, manner: str) -> str:
    """What the victim was doing, which is why it landed."""
    if attack.why == "blind":
        return "blind"
    if attack.ambush:
        return "ambush"
    # The lack of minions explains nothing about a shot that would have passed through them.
    lacked_cover = attack.why == "no_cover" and not _pierces(voice, me, attack)
    if lacked_cover or attack.why in {"caught", "past_cover"} or manner == "too_close":
        return attack.why
    return foe.stance or "attacking"


def _picture(voice: Voice, me: SideTurn, attack: Attack, foe: SideTurn) -> str:
    if attack.ambush:
        return "ambush"
    if foe.knocked:
        return "pull" if foe.knocked.pulled else "kick"
    if foe.disabled and not foe.disabled.resisted:
        return foe.disabled.control
    if attack.shadow:
        return "echo"
    usual = _HIT_PICTURES[attack.delivery] if attack.damage or attack.delivery == "area" else "hex"
    return me.picture(voice.book, attack.action) or usual


def _rest_of_attack(voice: Voice, me: SideTurn, foe: SideTurn) -> Iterator[Beat]:
    cast, swings = me.cast, me.swings
    if cast and cast.result != "hit":
        yield _miss(voice, me, cast, foe)
    elif swings and swings.result != "hit":
        # After a cast that landed, the usual words for a failed chase would deny the hit.
        follow_up = Beat(Weight.MOVE, me.side, ("chases.after_hit",), when=When.SWINGS)
        yield follow_up if cast else _miss(voice, me, swings, foe)
    if cast and cast.result == "hit" and not cast.damage:
        key = me.wording(voice.book, cast.action, "applied") or "deeds.applied"
        values: dict[str, Value] = {"skill": _name(voice, me, cast)}
        picture = _picture(voice, me, cast, foe)
        when = When.KNOCKBACK if foe.knocked else _when(me, cast)
        yield Beat(Weight.MISS + 1, me.side, (key,), values, picture, when=when)
    elif foe.knocked and foe.after.hp:
        key = "pulled" if foe.knocked.pulled else "knocked"
        yield Beat(Weight.SIDE_EFFECT + 2, foe.side, (key,), when=When.KNOCKBACK)
    if foe.disabled and foe.after.hp:
        yield _control(voice, foe.disabled)


def _control(voice: Voice, event: Disabled) -> Beat:
    """Crowd control costs the next turn, so only a hit outweighs it."""
    weight = Weight.SIDE_EFFECT + 3 if event.resisted else Weight.CONTROL
    values: dict[str, Value] = {"control": voice.book.say(f"controls.{event.control}")}
    return Beat(
        weight, event.by, (f"control.{event.resisted or event.control}",), values, when=When.KNOCKBACK
    )


def _miss(voice: Voice, me: SideTurn, attack: Attack, foe: SideTurn) -> Beat:
    kind = "chases" if attack is me.swings and me.stance == "ALL_IN" else "misses"
    picture = _MISS_PICTURES.get(attack.why, "miss" if attack.delivery == "skillshot" else "chase")
    actor = OPPONENT[me.side] if picture == "vanish" else me.side
    values: dict[str, Value] = {"skill": _name(voice, me, attack)}
    if attack.why == "dash" and foe.action:
        values["evasion"] = action_name(voice.language, foe.champion, foe.action)
    keys = (f"{kind}.{attack.why}",)
    return Beat(Weight.MISS, me.side, keys, values, picture, pictured=actor, when=_when(me, attack))


def _side_effects(voice: Voice, me: SideTurn, foe: SideTurn) -> Iterator[Beat]:
    side, unharmed = me.side, _absorbs(me, foe.dealt + me.suffered)
    for source, damage in me.hurt.items():
        if shown(damage):
            key = "absorbed.hurt" if unharmed else voice.book.key_for(foe.champion, f"hurt.{source}")
            keys = (key if key in voice.book else "hurt.other",)
            values: dict[str, Value] = {
                "damage": damage,
                "source": source_name(voice.language, voice.patch, foe.champion, source),
            }
            weight, picture, actor = _prominence(source, me, foe)
            yield Beat(weight, side, keys, values, picture, side, damage, actor, When.RETURN_FIRE)
    if shown(me.shielded) and not (unharmed or _absorbs(me, foe.dealt)):
        # A shield matters less than the damage that it took.
        weight = Weight.SIDE_EFFECT if foe.dealt or "tower" in me.hurt else Weight.GROWTH
        yield Beat(weight, side, ("shielded",), {"amount": me.shielded}, "guard", when=When.SHIELD)
    if shown(me.healed):
        yield _healing(voice, me)


def _prominence(source: str, me: SideTurn, foe: SideTurn) -> tuple[int, str | None, Side]:
    """The weight, picture and actor of damage that was no attack. A delayed skill is nearly a hit."""
    if source in foe.after.skills:
        return Weight.CONTROL, "hex", foe.side
    return (Weight.TOWER_SHOT, "dive", me.side) if source == "tower" else (Weight.GROWTH + 1, None, me.side)


def _healing(voice: Voice, me: SideTurn) -> Beat:
    values: dict[str, Value] = {"amount": me.healed}
    if chosen := me.wording(voice.book, me.action, "healed"):
        return Beat(Weight.SIDE_EFFECT, me.side, (chosen,), values, "guard", when=When.START)
    key = voice.book.key_for(me.champion, "healed")
    return Beat(Weight.SIDE_EFFECT, me.side, (key,), values, when=When.SHIELD)


def _name(voice: Voice, me: SideTurn, attack: Attack) -> str:
    skill = me.action if me.empowered(voice.book) else None
    return action_name(voice.language, me.champion, skill or attack.action)
