"""Attacks on the opponent: ambushes first, then the rest together, then knockbacks."""

from engine.model.abilities import Delivery
from engine.model.choices import BASIC_ATTACK, Move
from engine.model.effects import FOE, Target
from engine.model.events import Attack, Knocked
from engine.model.lane import distance, on_map, place_on_map
from engine.model.units import points
from engine.rules.casting import release
from engine.rules.damage import settle
from engine.rules.fighter import Fighter
from engine.rules.hits import Verdict, judge_move, judge_swings
from engine.rules.movement import landing
from engine.rules.swings import swing, take_swings


def trade(blue: Fighter, red: Fighter) -> None:
    if blue.began_hidden == red.began_hidden:
        _exchange(blue, red, blue, red)
    else:
        ambusher, victim = (blue, red) if blue.began_hidden else (red, blue)
        _exchange(blue, red, ambusher)
        _exchange(blue, red, victim)
    if blue.thrown or red.thrown:
        blue.events.extend(
            Knocked(each.side, on_map(each.side, each.at)) for each in (blue, red) if each.thrown
        )
        blue.at, red.at = landing(blue, red, blue.thrown), landing(red, blue, red.thrown)


def _exchange(blue: Fighter, red: Fighter, *together: Fighter) -> None:
    for me in together:
        if me.choice.attacks and me.hp:
            strike(me, red if me is blue else blue)
    settle(blue)
    settle(red)


def strike(me: Fighter, foe: Fighter) -> None:
    me.exposed = True
    move = me.choice.move
    if move and move.action.delivery:
        _cast(me, foe, move, move.action.delivery)
    if me.choice.swings:
        verdict = judge_swings(me, foe)
        count = take_swings(me) if verdict.result == "hit" else 0
        dealt = sum([swing(me, foe, FOE) for _ in range(count)])
        _record(me, foe, BASIC_ATTACK, "targeted", verdict, dealt, count)


def _cast(me: Fighter, foe: Fighter, move: Move, delivery: Delivery) -> None:
    verdict = judge_move(me, foe, move.action, move.reach)
    hit = verdict.result == "hit"
    struck: list[Target] = [FOE] if hit else [verdict.blocker] if verdict.blocker else []
    if delivery == "area":
        struck += [each for each in me.ground.enemies.opposed if distance(me.at, each.at) <= move.reach]
    aimed = me.choice.aimed
    dealt = release(me, foe, move, tuple(struck), landed=hit if aimed else bool(struck))
    # An attack on the wave is only news for the opponent if he was seen to be near it.
    if aimed or hit or (verdict.why != "out_of_range" and not foe.began_hidden):
        _record(me, foe, move.action.id, delivery, verdict, dealt)


def _record(
    me: Fighter, foe: Fighter, action: str, delivery: Delivery, verdict: Verdict, dealt: int, swings: int = 0
) -> None:
    if verdict.result == "hit":
        me.hurt_foe = True
        me.drew_minions |= delivery == "targeted"
        # The attacker could tell from his own energy, health and menu that he hit somebody.
        foe.exposed |= foe.began_hidden
    at = place_on_map(me.side, verdict.blocker.at) if verdict.blocker else None
    me.events.append(
        Attack(
            me.side, action, delivery, verdict.result, verdict.why, points(dealt), swings, me.began_hidden, at
        )
    )
