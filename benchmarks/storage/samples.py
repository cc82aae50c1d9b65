"""Seeded matches with any champions, spells and builds, played through the service and left finished."""

from random import Random

from django.db import transaction
from msgspec.structs import replace

import engine
from accounts.models import User
from engine import BLUE, OPPONENT, RED, SIDES, Side, State
from engine.bots import Decision, Memory, bot_named, loadout_of
from matches import service
from matches.core.models import Match
from matches.core.patches import current_patch, pin
from matches.core.presence import Arrive
from matches.core.spending import Buy, Learn
from matches.core.state import MatchState
from matches.core.turns import Choose, Surrender
from matches.runtime import db_clock
from matches.service import packing
from matches.service.beginning import start_from

_BOTS = ("easy", "normal")
_QUIET = ("CS_SAFE", "WAIT", "MV_DODGE", "RETREAT")
_AT_RANDOM = 0.1


@transaction.atomic
def play_match(game_format: str, random: Random, caution: float, most_turns: int = 400) -> int:
    """Half are between people. `caution` is the share of choices that avoid a fight, and sets the length.

    Of the others, a tenth are random and the rest a bot's.
    """
    bots = {side: random.choice(_BOTS) for side in SIDES}
    people = SIDES if random.random() < 0.5 else (BLUE,)
    match_id = _begin(game_format, people, bots, random)
    play, patch = service.current_play(match_id), current_patch()
    memories: dict[Side, Memory | None] = dict.fromkeys(SIDES)
    while not play.ending:
        if play.open_turn > most_turns:
            service.carry_out(match_id, Surrender(BLUE))
            break
        state, decisions = play.state.under(patch), {}
        for side in SIDES:
            decision = bot_named(bots[side]).decide(engine.view(state, side), side, random, memories[side])
            memories[side] = decision.memory
            offered = play.offered(decision.prepare(state, side), side)
            decisions[side] = replace(decision, choice=_choice(decision.choice, offered, random, caution))
        for side in people:
            reply = None if RED in people else decisions[RED]
            play = _act(match_id, play, state, side, decisions[side], reply)
    return match_id


def make_due(*match_ids: int) -> None:
    """As if these had ended long enough ago to be packed."""
    finished = Match.objects.filter(pk__in=match_ids, finished_at__isnull=False)
    finished.update(finished_at=db_clock.now() - packing.WAIT)


def pack_now(*match_ids: int) -> None:
    make_due(*match_ids)
    while batch := packing.next_batch():
        packing.store(batch)


def _begin(game_format: str, people: tuple[Side, ...], bots: dict[Side, str], random: Random) -> int:
    patch = current_patch()
    balance = patch.balance
    players = [User.objects.get_or_create(username=side)[0] for side in people]
    loadouts = [
        replace(
            loadout_of(balance, bots[side], random.choice(list(balance.champions)), random),
            spells=tuple(random.sample(list(balance.spells), balance.spell_slots)),
        )
        for side in SIDES
    ]
    if RED not in people:
        state = engine.new_match(game_format, *loadouts, patch=patch)
        match = Match(format=game_format, patch=pin(patch))
        start_from(match, state, player=players[0], side=BLUE, bot=bots[RED])
        return match.pk
    match = service.seat_pair(blue=players[0], red=players[1], game_format=game_format, rated=False)
    for player, each in zip(players, loadouts, strict=True):
        service.take_seat(
            match_id=match.pk,
            player=player,
            spells=each.spells or (),
            champion=each.champion,
            build=each.build,
        )
    for side in SIDES:
        service.carry_out(match.pk, Arrive(side))
    return match.pk


def _choice(wanted: str, offered: list[str], random: Random, caution: float) -> str:
    if random.random() < caution and (quiet := [each for each in _QUIET if each in offered]):
        return random.choice(quiet)
    return wanted if wanted in offered and random.random() > _AT_RANDOM else random.choice(offered)


def _act(
    match_id: int,
    play: MatchState,
    state: State,
    side: Side,
    decision: Decision,
    reply: Decision | None,
) -> MatchState:
    turn = state.turn + 1
    if play.open_turn != turn or play.ending:
        return play
    for skill in decision.learn:
        rank = getattr(play.state, side).champion.ranks.get(skill, 0) + 1
        play = service.carry_out(match_id, Learn(side, turn, skill, rank))
    for item in decision.buy:
        play = service.carry_out(match_id, Buy(side, turn, play.player(side).deals + 1, item))
    if decision.choice == play.player(side).choice and not play.player(OPPONENT[side]).choice:
        return play  # The only legal choice has been made for them.
    return service.carry_out(match_id, Choose(side, turn, decision.choice, reply))
