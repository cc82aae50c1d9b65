"""Bots think from the moment a turn opens, and those that search do so in other processes."""

import asyncio
import os
from functools import lru_cache, partial

from msgspec.structs import replace

import engine
from engine import OPPONENT, Patch, Side, View
from engine.bots import Decision, Heard, bot_call
from matches.core.calls import BotSay, heard_by_bot
from matches.core.setup import MatchSetup
from matches.core.state import MatchState
from matches.play import bot_worker, metrics
from matches.runtime.pools import Pool

_SEARCHING_BOTS = ("hard", "one-turn")
_MOST_WORKERS = 4
_MATCHES_REMEMBERED = 5000
_pool = Pool(size=min(max((os.cpu_count() or 1) - 1, 1), _MOST_WORKERS), niceness=5)
_dump_patch = lru_cache(maxsize=8)(engine.dump_patch)
# By match: the turn with what the bot heard in it, and the thinking about that.
# It outlasts sockets, so that reconnecting starts no search.
_thoughts: "dict[int, tuple[tuple[int, Heard | None], asyncio.Task[Decision]]]" = {}


def thinking(setup: MatchSetup, play: MatchState, side: Side) -> "asyncio.Task[Decision] | None":
    """The open turn's search, if that side is a bot. Only an announcement that it believes starts a second.

    A puzzle's defence is part of the choice.
    """
    if not (bot := setup.seats[side].bot) or (play.stage_state and play.stage_state.puzzle):
        return None
    question = play.open_turn, heard_by_bot(play, side)
    asked, task = _thoughts.pop(setup.match.pk, (None, None))
    if task is None or asked != question or (task.done() and (task.cancelled() or task.exception())):
        task = asyncio.create_task(think(bot, setup.patch, play, side, setup.match.seed))
    _thoughts[setup.match.pk] = question, task
    if len(_thoughts) > _MATCHES_REMEMBERED:
        del _thoughts[next(iter(_thoughts))]
    return task


async def think(bot: str, patch: Patch, play: MatchState, side: Side, seed: int) -> Decision:
    view, seen = _sight(patch, play, side)
    request = bot_worker.BotRequest(bot, side, seed, play.bot_memory, seen, heard=heard_by_bot(play, side))
    if stage_state := play.stage_state:
        request = replace(
            request,
            bot=stage_state.opponent.bot,
            opponent=stage_state.opponent,
            turns_played=stage_state.progress.turns,
        )
    if not request.bot.startswith(_SEARCHING_BOTS):
        return bot_worker.decide(request, view)
    job = partial(bot_worker.decide_from_json, request, _dump_patch(patch), engine.dump_state(view))
    with metrics.BOT_QUEUE.track_inprogress(), metrics.BOT_SECONDS.time():
        return await _pool.run(job)


async def own_call(setup: MatchSetup, play: MatchState) -> BotSay | None:
    """What the bot says in the open turn, once it has decided."""
    assert play.remarks
    side = play.remarks.side
    decision = thinking(setup, play, side)
    assert decision
    view, seen = _sight(setup.patch, play, side)
    call = bot_call(
        play.remarks.character, setup.match.seed, view, side, await asyncio.shield(decision), seen
    )
    return BotSay(side, play.open_turn, call.id) if call else None


def _sight(patch: Patch, play: MatchState, side: Side) -> tuple[View, str | None]:
    """The bot's view, and what it last saw its opponent choose."""
    seen = engine.witnessed(play.report, side).choice(OPPONENT[side])
    return engine.view(play.state.under(patch), side), seen
