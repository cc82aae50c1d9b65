"""What every server process does by the clock. Any number of them may do it at once."""

import math
from typing import NamedTuple

from django.conf import settings

from matches.api.playing.socket import catch_up_bot_sockets
from matches.balance.simulation.runner import simulations
from matches.challenges.daily.preparing import keep_puzzles_ordered, puzzles
from matches.challenges.rated.filling import keep_pool_ahead
from matches.challenges.searches import searches
from matches.chat.audience import catch_up_chats
from matches.chat.retention import delete_old_messages
from matches.coach.runner import reviews
from matches.friends.online import note_who_is_online
from matches.lobby.lobby_socket import refresh_lobby
from matches.lobby.notice_socket import refresh_notices
from matches.lobby.queue_socket import is_anybody_queueing, run_queue
from matches.lobby.room_socket import note_present_hosts
from matches.party.director import direct_parties
from matches.party.upkeep import watch_hosts
from matches.play import duties, heartbeat
from matches.play.audience import count_viewers
from matches.reports.expiry import lift_expired_sanctions
from matches.runtime import db_clock, scheduler, sql
from matches.runtime.scheduler import TICK_SECONDS, Duty
from matches.screen.preloading import preload
from matches.service.packing import pack_finished_matches


class Agenda(NamedTuple):
    """What there is to do, asked in one statement so that an idle tick costs next to nothing."""

    deadlines: bool
    reviews: bool
    simulation: bool
    searches: bool
    puzzles: bool
    tickets: bool
    parties: bool

    @classmethod
    def now(cls) -> "Agenda":
        statement = """SELECT EXISTS(SELECT 1 FROM matches_match WHERE deadline <= %s),
            EXISTS(SELECT 1 FROM matches_review WHERE status = 'waiting'),
            EXISTS(SELECT 1 FROM balance_simulation WHERE status = 'running'),
            EXISTS(SELECT 1 FROM challenges_search WHERE findings IS NULL),
            EXISTS(SELECT 1 FROM challenges_puzzleorder),
            EXISTS(SELECT 1 FROM matches_ticket),
            EXISTS(SELECT 1 FROM party_party WHERE is_due)
                OR EXISTS(SELECT 1 FROM party_pairing WHERE opens_at <= %s)"""
        now = sql.stored_time(db_clock.now())
        return cls(*sql.execute(statement, now, now)[0])


_DUTIES = [
    Duty(duties.write_heartbeat, heartbeat.INTERVAL.total_seconds()),
    Duty(duties.enforce_deadlines, TICK_SECONDS, lambda agenda: agenda.deadlines),
    Duty(reviews.work_through, TICK_SECONDS, lambda agenda: agenda.reviews),
    Duty(simulations.work_through, TICK_SECONDS, lambda agenda: agenda.simulation),
    Duty(searches.work_through, TICK_SECONDS, lambda agenda: agenda.searches),
    Duty(puzzles.work_through, TICK_SECONDS, lambda agenda: agenda.puzzles),
    Duty(direct_parties, TICK_SECONDS, lambda agenda: agenda.parties),
    Duty(watch_hosts, 30),
    Duty(keep_puzzles_ordered, 60, lambda _agenda: not settings.PUZZLES_ON_DEMAND),
    Duty(preload, math.inf, lambda _agenda: not settings.PUZZLES_ON_DEMAND),
    Duty(keep_pool_ahead, 30, lambda _agenda: not settings.PUZZLES_ON_DEMAND),
    Duty(run_queue, 1, lambda agenda: agenda.tickets or is_anybody_queueing()),
    Duty(refresh_lobby, 1),
    Duty(refresh_notices, 1),
    Duty(duties.make_up_for_lost_news, 2),
    Duty(catch_up_chats, 2),
    Duty(count_viewers, 2),
    Duty(duties.close_signed_out_sockets, 5),
    Duty(catch_up_bot_sockets, 5),
    Duty(note_present_hosts, 10),
    Duty(pack_finished_matches, 10),
    Duty(delete_old_messages, 3600),
    Duty(lift_expired_sanctions, 60),
    Duty(note_who_is_online, 5),
    Duty(duties.clean_up, 3600),
]


def start() -> None:
    """Daphne has no lifespan events, so `serve` and the first connection both call this."""
    scheduler.start(_DUTIES, Agenda.now)
