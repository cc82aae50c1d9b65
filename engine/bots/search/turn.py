"""Setting a position up as a game, without the choices that plainly waste something."""

from engine.bots.purposes import purposes
from engine.bots.search.game import Game, Judge, Tree
from engine.model.choices import Choice
from engine.model.lane import ENEMY_TOWER, OPPONENT, SIDES, Side, distance
from engine.model.state import State
from engine.rules.growth import learn_recommended
from engine.rules.offers import choices
from engine.rules.shop import buy, recommended_item

_ITEM_BELOW_HEALTH = 0.8
_SPELL_BELOW_HEALTH = 0.6


def game_at(state: State, side: Side, judge: Judge) -> Game:
    return game_on(Tree(with_points_spent(state), judge), side)


def game_on(tree: Tree, side: Side) -> Game:
    return Game(tree, side, sensible_choices(tree.state, side), sensible_choices(tree.state, OPPONENT[side]))


def game_after(game: Game, cell: tuple[int, int]) -> Game:
    tree, pair = game.tree, game.pair(*cell)
    if pair not in tree.branches:
        tree.branches[pair] = Tree(with_points_spent(game.outcomes[cell]), tree.judge)
    return game_on(tree.branches[pair], game.side)


def with_points_spent(state: State, sides: tuple[Side, ...] = SIDES) -> State:
    """What the opponent learns and buys this turn is secret, so assume the usual."""
    for side in sides:
        me = state.team(side).champion
        if me.skill_points:
            state = learn_recommended(state, side)
        while me.away and (item := recommended_item(state, side)):
            state = buy(state, side, item)
    return state


def sensible_choices(state: State, side: Side) -> list[str]:
    patch, me = state.patch, state.team(side).champion
    health, known = me.hp / me.stats(patch).max_hp, me.kit(patch).choices
    foe = state.team(OPPONENT[side]).champion
    foe_health = foe.hp / foe.stats(patch).max_hp
    if distance(me.at, ENEMY_TOWER) <= patch.tower_range:
        health /= 2
    menu = [choice for choice in choices(state, side) if not _wasteful(known[choice], health, foe_health)]
    if foe.kit(patch).has_projectiles:
        return menu
    moves = ((choice, known[choice].move) for choice in menu)
    return [choice for choice, move in moves if not (move and "wall" in purposes(patch, me.id, move))]


def _wasteful(choice: Choice, health: float, foe_health: float) -> bool:
    move = choice.move
    if move is None or move.action.delivery or move.source == "skill":
        return False
    if move.action.stances and choice.attacks:  # It helps a chase.
        return foe_health > _SPELL_BELOW_HEALTH
    return health > (_ITEM_BELOW_HEALTH if move.source == "item" else _SPELL_BELOW_HEALTH)
