"""What people do in parties, climbs, chats, puzzles and reports, and what programs wait for.

A form is timed with the page that it leads to.
"""

import re
import statistics
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack
from functools import partial
from urllib.parse import quote, urlsplit

from django.utils import timezone

from accounts.models import User
from benchmarks.api_reading import open_export, time_export
from benchmarks.harness.chat import Chatter
from benchmarks.harness.program import Program
from benchmarks.harness.server import Server
from benchmarks.harness.visitor import Reply, Visitor
from benchmarks.interfaces.timing import Figure, seconds, wait_until
from benchmarks.pages.stock import session_of
from matches.challenges.daily.days import today
from matches.chat.models import Message
from matches.climb.models import Run
from matches.core.models import Match
from matches.friends.following import MOST_FOLLOWED
from matches.friends.models import Follow
from matches.party.models import MOST_PLAYERS, Pairing, Party
from matches.reports.models import Complaint, Report

_REPEATS = 5
_FEW_PLAYERS = 6


def feature_figures(server: Server, heavy: User, scale: int, *, stored: str) -> Iterator[Figure]:
    (player := Visitor(server)).resume(session_of(heavy.username))
    others = list(User.objects.filter(is_staff=False).exclude(pk=heavy.pk).order_by("pk")[: 1000 * scale])
    yield from _party(server, _FEW_PLAYERS if scale == 1 else MOST_PLAYERS)
    yield from _chat(server, heavy, scale)
    yield from _climb(player, others, stored)
    yield from _puzzles(player, stored)
    yield from _friends(player, heavy, others[: MOST_FOLLOWED * scale // 10])
    yield from _reports(player, heavy, others)
    yield from _streams(server, heavy, stored)


def _party(server: Server, size: int) -> Iterator[Figure]:
    """A whole round robin, whose host settles every pairing."""
    host, players = Visitor(server), f"{size} players"
    path = urlsplit(host.post("/play/party/").url).path
    party = Party.objects.get(code=path.split("/")[2])
    guests = [Visitor(server) for _ in range(size - 1)]
    for guest in guests:
        guest.get(path)
    yield "party: joining, ms", players, _median(partial(_post, each, f"{path}join/") for each in guests)
    terms = {"system": "round_robin", "format": "quick", "turn_seconds": party.turn_seconds, "plays": "on"}
    yield "party: beginning, ms", players, _ms(partial(_act, host, f"{path}begin/", terms))
    undecided, settlings = party.pairings.exclude(status=Pairing.Status.DONE), []
    while pairing := undecided.filter(red__isnull=False).order_by("pk").first():
        verdict = {"pairing": pairing.pk, "winner": pairing.blue_id}
        settlings.append(_ms(partial(_act, host, f"{path}settle/", verdict)))
    played = f"{len(settlings)} pairings"
    yield "party: settling the last, ms", played, statistics.median(settlings[-_REPEATS:])
    wait_until(Party.objects.filter(pk=party.pk, finished_at__isnull=False).exists)
    yield "party: its page at the end, ms", played, _repeated(partial(_get, guests[0], path))
    yield (
        "party: the same in the API, ms",
        played,
        _repeated(partial(_get, host, f"/api/v1/parties/{party.code}")),
    )
    _get(host, f"{path}winner-en.png")  # The first picture starts the process that draws.
    yield "a new picture, ms", players, _ms(partial(_get, host, f"{path}winner-ko.png"))


def _chat(server: Server, author: User, scale: int) -> Iterator[Figure]:
    host = Visitor(server)
    code = urlsplit(host.post("/play/invite/").url).path.split("/")[2]
    lines = Message.objects.bulk_create(
        Message(conversation=code, author=author, text=f"점멸 빠졌다 {number}")
        for number in range(500 * scale)
    )
    with ExitStack() as stack:

        def enter(visitor: Visitor) -> Chatter:
            return stack.enter_context(Chatter(visitor, code))

        opening = _median(_spaced([partial(enter, host)] * _REPEATS))
        yield "chat: opening it, ms", f"{len(lines):,} lines", opening
        speaker, *listeners = enter(host), *(enter(Visitor(server)) for _ in range(20 * scale))

        def say(text: str) -> None:
            assert speaker.say(text) == "done"
            for each in listeners:
                each.hears(text)

        delay = _median(_spaced(partial(say, f"ㅋㅋ {number}") for number in range(_REPEATS)))
        yield "chat: a line reaches all, ms", f"{len(listeners)} sockets", delay


def _spaced(works: Iterable[Callable[[], object]]) -> Iterator[Callable[[], object]]:
    """A busy chat sends its lines in batches, a tenth of a second apart."""
    for work in works:
        time.sleep(0.3)
        yield work


def _climb(player: Visitor, others: list[User], stored: str) -> Iterator[Figure]:
    starts, fights, ends = [], [], []
    for _ in range(_REPEATS):
        starts.append(_ms(partial(_post, player, "/climb/", {"champion": "lee_sin", "tier": 1})))
        run = Run.objects.latest("pk")
        step = f"{run.get_absolute_url()}step/"
        foe = re.findall(r'value="(fight:[^"]+)"', player.get(run.get_absolute_url()).text)[0]
        fights.append(_ms(partial(_post, player, step, {"step": run.step, "pick": foe})))
        run.refresh_from_db()
        ends.append(_ms(partial(_post, player, step, {"step": run.step, "do": "give_up"})))
        run.refresh_from_db()
        assert run.is_over
        assert run.fights.exists()
    for name, times in (("starting", starts), ("beginning a fight", fights), ("giving up", ends)):
        yield f"climb: {name}, ms", stored, statistics.median(times)
    same = {name: getattr(run, name) for name in ("champion", "tier", "patch_id", "plan_id", "state")}
    ended = {"day": today(), "status": Run.Status.LOST, "finished_at": timezone.now()}
    Run.objects.bulk_create(Run(player=each, wins=each.pk % 10, **same, **ended) for each in others)
    yield (
        "climb: the day's table, ms",
        f"{len(others):,} runs",
        _repeated(partial(_get, player, "/climb/daily/")),
    )


def _puzzles(player: Visitor, stored: str) -> Iterator[Figure]:
    times: dict[str, list[float]] = {"the next": [], "a hint": [], "giving up": []}
    for _ in range(_REPEATS):
        times["the next"].append(_ms(partial(_post, player, "/puzzles/next/")))
        path = f"/puzzles/{Match.objects.latest('pk').code}/"
        times["a hint"].append(_ms(partial(_post, player, f"{path}hint/")))
        times["giving up"].append(_ms(partial(_post, player, f"{path}give-up/")))
    yield from ((f"puzzle: {name}, ms", stored, statistics.median(each)) for name, each in times.items())


def _friends(player: Visitor, follower: User, followed: list[User]) -> Iterator[Figure]:
    Follow.objects.bulk_create(Follow(follower=follower, followed=each) for each in followed)
    yield "friends: the list, ms", f"{len(followed)} followed", _repeated(partial(_get, player, "/friends/"))


def _reports(player: Visitor, reporter: User, others: list[User]) -> Iterator[Figure]:
    reports = Report.objects.bulk_create(
        Report(kind="name", subject=each.username, player=each, player_name=each.username, evidence={})
        for each in others
    )
    Complaint.objects.bulk_create(
        Complaint(report=each, reporter=others[0], reason="spam") for each in reports
    )
    waiting = f"{len(reports):,} open"
    played = Match.objects.filter(seats__player=reporter, turn_seconds__isnull=False).order_by("pk")
    paths = [f"/report/match/{code}/" for code in played.values_list("code", flat=True)[:_REPEATS]]
    yield (
        "report: filing, ms",
        waiting,
        _median(partial(_post, player, each, {"reason": "abuse"}) for each in paths),
    )
    assert Complaint.objects.filter(reporter=reporter).count() == _REPEATS
    (moderator := Visitor(player.server)).resume(session_of("운영자", is_admin=True))
    for name, path in (("the queue", ""), ("one", f"{Report.objects.latest('pk').pk}/change/")):
        yield (
            f"report: {name}, ms",
            waiting,
            _repeated(partial(_get, moderator, f"/admin/reports/report/{path}")),
        )


def _streams(server: Server, heavy: User, stored: str) -> Iterator[Figure]:
    def first_result() -> None:
        program = Program(server, "")
        program.ask("GET", f"players/{quote(heavy.username)}/results?after=0")
        with program.connection.getresponse() as response:
            assert any(b'"match"' in line for line in response)
        program.connection.close()

    def first_exported() -> None:
        with open_export(server) as response:
            assert response.readline()

    yield "results' stream: first line, ms", stored, _repeated(first_result)
    yield "export: first line, ms", stored, _repeated(first_exported)
    yield "export: all of it, s", stored, time_export(server)["seconds"]


def _get(visitor: Visitor, path: str) -> None:
    _require(visitor.get(path), 200)


def _post(visitor: Visitor, path: str, data: Mapping[str, object] | None = None) -> None:
    reply = visitor.post(path, data)
    _require(reply, 200)
    assert '<li class="message error"' not in reply.text, path


def _act(visitor: Visitor, path: str, data: Mapping[str, object]) -> None:
    """As a party's page sends it, in the background."""
    _require(visitor.post(path, data, accept="text/plain"), 204)


def _require(reply: Reply, status: int) -> None:
    assert reply.status == status, (reply.url, reply.status, reply.text[:200])


def _ms(work: Callable[[], object]) -> float:
    return 1000 * seconds(work)


def _median(works: Iterable[Callable[[], object]]) -> float:
    return statistics.median(map(_ms, works))


def _repeated(work: Callable[[], object]) -> float:
    return _median([work] * _REPEATS)
