"""Attacks on the opponent: ambushes first, then the rest together, then knockbacks."""

from engine.model.abilities import Cause, Delivery
from engine.model.choices import BASIC_ATTACK, Move
from engine.model.effects import FOE, Minion, Target
from engine.model.events import Attack, Knocked
from engine.model.lane import distance, lies_between, mirror, on_map, place_on_map
from engine.model.units import points
from engine.rules.casting import release
from engine.rules.damage import settle_both
from engine.rules.fighter import Fighter
from engine.rules.hits import Verdict, judge_move, judge_swings, reach_of
from engine.rules.movement import landing
from engine.rules.swings import swing, take_swings


def trade(blue: Fighter, red: Fighter) -> None:
    if blue.began_hidden is red.began_hidden:
        _exchange(blue, red, blue, red)
    else:
        ambusher, victim = (blue, red) if blue.began_hidden else (red, blue)
        _exchange(blue, red, ambusher)
        _exchange(blue, red, victim)
    if blue.thrown or red.thrown:
        blue.events.extend(
            Knocked(each.side, on_map(each.side, each.at), each.thrown < 0)
            for each in (blue, red)
            if each.thrown
        )
        if blue.thrown < 0 and red.thrown < 0:
            # Two who pull each other meet in the middle.
            room = distance(blue.at, mirror(red.at)) - blue.patch.balance.stances.all_in_cells
            blue.thrown = red.thrown = -int(max(room, 0) / 2)
        blue.at, red.at = landing(blue, red, blue.thrown), landing(red, blue, red.thrown)


def _exchange(blue: Fighter, red: Fighter, *together: Fighter) -> None:
    for me in together:
        if me.choice.attacks and me.hp:
            strike(me, red if me is blue else blue)
    settle_both(blue, red)


def strike(me: Fighter, foe: Fighter) -> None:
    me.exposed = True
    move = me.choice.move
    if move and move.action.delivery:
        _cast(me, foe, move, move.action.delivery)
    if me.choice.swings:
        verdict = judge_swings(me, foe)
        count = take_swings(me) if verdict.result == "hit" else 0
        dealt = 0
        for _ in range(count):
            dealt += swing(me, foe, FOE)
        _record(me, foe, BASIC_ATTACK, "targeted", verdict, dealt, count)


def _cast(me: Fighter, foe: Fighter, move: Move, delivery: Delivery) -> None:
    verdict = judge_move(me, foe, move)
    hit = verdict.result == "hit"
    struck: list[Target] = [FOE] if hit else [verdict.blocker] if verdict.blocker else []
    if move.action.clears_waves and not me.choice.blind:
        minions = _minions_struck(me, foe, move)
        struck += [each for each in minions if each is not verdict.blocker] if verdict.blocker else minions
    aimed, cause = me.choice.aimed, Cause(move.action.id, why=verdict.why, echo=verdict.echo)
    dealt = release(me, foe, move, cause, tuple(struck), landed=hit if aimed else bool(struck))
    # An attack on the wave is reported only if the opponent was seen to be near it.
    if aimed or hit or (verdict.why != "out_of_range" and not foe.began_hidden):
        _record(me, foe, move.action.id, delivery, verdict, dealt)


def _minions_struck(me: Fighter, foe: Fighter, move: Move) -> list[Minion]:
    ground = me.ground
    if move.action.delivery == "area" or me.choice.stance == "CS_PUSH":
        inner, reach = move.inner or -1, reach_of(me, move)
        if me.at[0] + reach < ground.enemies.edge:
            return []
        return [each for each in ground.enemies.opposed if inner < distance(me.at, each.at) <= reach]
    width, aim = me.patch.balance.waves.screen_cells, mirror(foe.start)
    in_line = [each for each in ground.enemies.opposed if lies_between(each.at, me.start, aim, width)]
    return [each for each in in_line if distance(me.start, each.at) <= move.reach]


def _record(
    me: Fighter, foe: Fighter, action: str, delivery: Delivery, verdict: Verdict, dealt: int, swings: int = 0
) -> None:
    if verdict.result == "hit":
        me.hurt_foe = foe.interrupted = True
        me.drew_minions |= delivery == "targeted"
        # The attacker could tell from energy, health and the menu that the attack hit somebody.
        foe.exposed |= foe.began_hidden
    at = place_on_map(me.side, verdict.blocker.at) if verdict.blocker else None
    result, why, ambush = verdict.result, verdict.why, me.began_hidden
    me.events.append(
        Attack(me.side, action, delivery, result, why, points(dealt), swings, ambush, at, verdict.echo)
    )
