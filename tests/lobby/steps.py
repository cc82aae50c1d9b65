import re
import sqlite3
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta
from urllib.parse import urlsplit

from django.utils import timezone

from accounts.models import User
from matches import service
from matches.core.models import Match, Ticket
from matches.lobby import pairing, tickets

SPELLS = ("flash", "heal")
CASUAL = {"format": "quick", "mode": "casual"}
RATED = {"format": "quick", "mode": "rated"}
PATIENCE_SECONDS = 30


def member(name, **fields):
    return User.objects.create_user(name, **fields)


def ago(seconds):
    return timezone.now() - timedelta(seconds=seconds)


def queued(name, rating=1500, *, waited=0, unseen=0, game_format="quick", rated=False):
    player = member(name)
    Ticket.objects.create(
        player=player,
        format=game_format,
        rated=rated,
        rating=rating,
        created_at=ago(waited),
        seen_at=ago(unseen),
    )
    return player


def pairing_round():
    """Returns who was paired."""
    tickets.keep_up([])
    return [names_in(match) for pair in pairing.next_pairs() if (match := pairing.seat(pair))]


def names_in(match):
    return set(match.seats.values_list("player__username", flat=True))


def playing(blue, red):
    match = service.seat_pair(blue=blue, red=red, game_format="quick", rated=False)
    for player in (blue, red):
        service.take_seat(match_id=match.pk, player=player, spells=SPELLS)
    return Match.objects.get(pk=match.pk)


def path_of(reply):
    return urlsplit(reply.url).path


def sql(server, statement, *values):
    """Behind the server's back, so that no notification is sent."""
    with closing(sqlite3.connect(server.data_dir / "db.sqlite3", timeout=PATIENCE_SECONDS)) as database:
        rows = database.execute(statement, values).fetchall()
        database.commit()
    return rows


def backdate_tickets(server, column, seconds):
    moment = (datetime.now(UTC) - timedelta(seconds=seconds)).strftime("%Y-%m-%d %H:%M:%S.%f")
    sql(server, f"UPDATE matches_ticket SET {column} = ?", moment)


def eventually(condition):
    give_up = time.monotonic() + PATIENCE_SECONDS
    while not condition() and time.monotonic() < give_up:
        time.sleep(0.05)
    return condition()


def hear(socket, wanted):
    """The next message that has `wanted` in it. Until then, answer as a page would."""
    give_up = time.monotonic() + PATIENCE_SECONDS
    while wanted not in (message := socket.recv(give_up - time.monotonic())):
        if "roll call" in message:
            socket.send('{"do":"ping"}')
    return message


def destination(socket):
    return re.search(r'href="([^"]+)"', hear(socket, 'id="goto"'))[1]
