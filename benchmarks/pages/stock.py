"""What is stored before pages are timed: the archive, and one of everything else that has a page."""

from dataclasses import dataclass

import msgspec
from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.test import Client

import engine
from accounts.confirmation import CONFIRMED_AT
from accounts.models import FOR_GOOD, User
from benchmarks import archive
from benchmarks.harness.server import Server
from benchmarks.harness.visitor import Visitor
from benchmarks.interfaces.timing import wait_until
from benchmarks.storage.samples import pack_now
from matches import service
from matches.balance.models import Simulation
from matches.balance.simulation import runner
from matches.challenges.models import Puzzle
from matches.coach.models import Review
from matches.core.patches import current_patch
from matches.core.turns import Surrender

PASSWORD = "sonic-wave-9"
LONGEST_MATCH = 400
USUAL_MATCH = 80
_OPEN_ROOMS = 30


@dataclass(frozen=True)
class Stock:
    """`usual`, `longest` and `running` are the paths of the heavy player's matches."""

    archive: archive.Archive
    usual: str
    longest: str
    running: str


def stored(matches: int) -> Stock:
    """Made once in a data folder."""
    note = settings.DATA_DIR / "stock.json"
    if not note.exists():
        note.write_bytes(msgspec.json.encode(_store(matches)))
    return msgspec.json.decode(note.read_bytes(), type=Stock)


def session_of(nickname: str, *, is_admin: bool = False) -> str:
    facts = {"is_staff": is_admin, "is_superuser": is_admin, "password": make_password(PASSWORD)}
    (client := Client()).force_login(User.objects.update_or_create(username=nickname, defaults=facts)[0])
    session = client.session
    session[CONFIRMED_AT] = FOR_GOOD.timestamp()  # Some pages would ask for the password again.
    session.save()
    return client.cookies[settings.SESSION_COOKIE_NAME].value


def wait_for_puzzles(server: Server) -> None:
    Visitor(server).get("/daily/")  # Otherwise the server would take up to a minute to order them.
    wait_until(lambda: Puzzle.objects.filter(day__isnull=False).count() >= 2)


def wait_for_background_work(server: Server) -> None:
    """The server makes the daily puzzles and the reviews, and gets the simulation as far as a result."""
    wait_for_puzzles(server)
    wait_until(lambda: not Review.objects.filter(status=Review.Status.WAITING).exists())
    wait_until(lambda: Simulation.objects.get().report)
    runner.cancel(Simulation.objects.get().pk)


def fill_lobby() -> str:
    """Rooms close when their hosts are away, so this comes last. Returns the path of one."""
    hosts = User.objects.filter(is_staff=False).order_by("pk")[1 : 1 + _OPEN_ROOMS]
    return [service.open_room(player=host, listed=True) for host in hosts][-1].get_absolute_url()


def give_up(nickname: str) -> None:
    match = service.live_match(User.objects.get(username=nickname).pk)
    assert match
    service.carry_out(match.pk, Surrender(engine.BLUE))


def _store(matches: int) -> Stock:
    built = archive.build(matches)
    heavy = User.objects.get(username=built.heavy)
    usual, longest = (archive.long_match(heavy, turns) for turns in (USUAL_MATCH, LONGEST_MATCH))
    pack_now(usual.pk, longest.pk)
    running = archive.long_match(heavy, LONGEST_MATCH - 10, finished=False)
    Review.objects.bulk_create(Review(match=each) for each in (usual, longest))
    runner.start(current_patch(), Simulation.Depth.values[0], None)
    return Stock(built, *(each.get_absolute_url() for each in (usual, longest, running)))
