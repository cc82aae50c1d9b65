"""A year of made-up matches, stored in bulk. Their `play` and turns are copies of one real match."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from random import Random

from django.db import connection, models, transaction
from django.utils import timezone

import engine
from accounts.folding import name_key
from accounts.models import User
from benchmarks.storage.samples import pack_now
from engine.bots import Decision
from matches import service
from matches.api.models import Result
from matches.core.models import PUBLIC, Match, Pack, Patch, Seat
from matches.core.patches import pinned
from matches.core.turns import Choose, Surrender
from matches.history.paging import cursor
from matches.ladder.models import Rating

_REASONS = {
    "kill": 500,
    "cs": 250,
    "surrender": 150,
    "tower": 50,
    "timeout": 30,
    "aborted": 19,
    "turn_limit": 1,
}
_PATCHES = 12
_YEAR = timedelta(days=365)

Values = dict[str, object]


@dataclass(frozen=True)
class Archive:
    heavy: str
    light: str
    first_day: date
    old_patch: str
    deep_cursors: dict[str, str]


@transaction.atomic
def build(count: int) -> Archive:
    """An account for every 5 matches. The heavy player is in every 20th, and every 100th has its turns."""
    random, start = Random(0), timezone.now() - _YEAR
    heavy = User.objects.create_user("고인물")
    players = range(heavy.pk + 1, heavy.pk + count // 5)
    names = {each: f"소환사{each}" for each in players}
    _copy(heavy, ({"id": each, "username": name, "name_key": name_key(name)} for each, name in names.items()))
    ratings = (
        {"player_id": each, "format": game_format, "mean": random.gauss(1500, 200), "matches": each % 20}
        for each in (heavy.pk, *players)
        for game_format in ("standard", "quick")
    )
    _copy(Rating(), ratings)

    real = _play_one(heavy)
    patches = [
        Patch.objects.create(digest=f"{random.getrandbits(64):016x}", data=real.patch.data).digest
        for _ in range(_PATCHES)
    ]
    ids = range(real.pk + 1, real.pk + count)
    matches, seats = [], []
    for index, match_id in enumerate(ids):
        match = _match(random) | {
            "id": match_id,
            "code": f"m{match_id:011}",
            "patch_id": patches[index * _PATCHES // count],
            "created_at": connection.ops.adapt_datetimefield_value(start + _YEAR * index / count),
        }
        blue, red = random.sample(players, 2)
        matches.append(match)
        seats += _seats(random, match, blue if index % 20 else heavy.pk, red)
    _copy(real, matches)
    _copy(real.seats.get(side=engine.BLUE), seats)
    _copy(Result(), ({"match_id": each["id"], "number": each["id"]} for each in matches if each["winner"]))
    _copy(real.pack, ({"match_id": each} for each in ids[::100]))
    light = User.objects.filter(seats__match__seats__player=heavy).exclude(pk=heavy.pk).earliest("pk")
    first_day = timezone.localdate(start + timedelta(days=1))
    return Archive(heavy.username, light.username, first_day, patches[0], _deep_cursors())


def _play_one(player: User) -> Match:
    random = Random(0)
    match = service.start_bot_match(
        player=player, bot="easy", game_format="standard", spells=("flash", "heal")
    )
    play = service.current_play(match.pk)
    while play and not play.ending:
        state = play.state.under(pinned(match.patch_id))
        blue, red = (
            offered[0] if random.random() < 0.6 else random.choice(offered)
            for offered in (engine.choices(state, side) for side in engine.SIDES)
        )
        play = service.carry_out(match.pk, Choose(engine.BLUE, play.open_turn, blue, Decision(red)))
    pack_now(match.pk)
    return Match.objects.get(pk=match.pk)


def long_match(player: User, turns: int, *, finished: bool = True) -> Match:
    """Play a long bot match at random. A match that ends too soon is played again."""
    random = Random(0)
    while True:
        match = service.start_bot_match(
            player=player, bot="easy", game_format="standard", spells=("flash", "heal")
        )
        with transaction.atomic():
            play = service.current_play(match.pk)
            while play and not play.ending and play.open_turn <= turns:
                state = play.state.under(pinned(match.patch_id))
                blue, red = _harmless_choices(state, random)
                play = service.carry_out(match.pk, Choose(engine.BLUE, play.open_turn, blue, Decision(red)))
        match.refresh_from_db()
        if match.turns_played >= turns:
            if finished and match.status != Match.Status.FINISHED:
                service.carry_out(match.pk, Surrender(engine.BLUE))
            return match


def _harmless_choices(state: engine.State, random: Random) -> tuple[str, str]:
    """Of a few random pairs, the one that leaves the weaker champion and the towers healthiest."""

    def safety(pair: tuple[str, str]) -> int:
        after = engine.resolve(state, *pair).after
        teams = (after.blue, after.red)
        return min(team.champion.hp for team in teams) + min(team.tower_hp for team in teams)

    blues, reds = (engine.choices(state, side) for side in engine.SIDES)
    return max(((random.choice(blues), random.choice(reds)) for _ in range(4)), key=safety)


def _match(random: Random) -> Values:
    (reason,) = random.choices(list(_REASONS), list(_REASONS.values()))
    winner = {"aborted": "", "turn_limit": "draw"}.get(reason, random.choice(engine.SIDES))
    against_bot = reason != "turn_limit" and random.random() < 0.4
    first_turn = 30 if against_bot and random.random() < 0.05 else 0
    length = random.randint(10, 200)
    return {
        "format": random.choice(("standard", "quick")),
        "turn_seconds": None if against_bot else 15,
        "rated": bool(winner) and not against_bot and random.random() < 0.7,
        "private": random.random() < 0.05,
        "practice": first_turn > 0,
        "first_turn": first_turn,
        "turns_played": first_turn + length,
        "length": length if winner else None,
        "winner": winner,
        "reason": reason,
    }


def _seats(random: Random, match: Values, blue: int, red: int) -> list[Values]:
    seats: list[Values] = []
    for side, player in zip(engine.SIDES, (blue, red if match["turn_seconds"] else None), strict=True):
        rating = random.randint(1400, 1600)
        seats.append(
            {
                "match_id": match["id"],
                "side": side,
                "player_id": player,
                "bot": "" if player else "normal",
                "cs": random.randint(0, 50),
                "rating_before": rating if match["rated"] else None,
                "rating_after": rating + (12 if match["winner"] == side else -12) if match["rated"] else None,
            }
        )
    return seats


def _copy(original: User | Rating | Match | Seat | Pack | Result, changes: Iterable[Values]) -> None:
    """Insert a copy for each set of changed columns. `bulk_create` would take minutes to prepare them."""
    rows = list(changes)
    columns: list[models.Field[object, object]] = [
        field for field in original._meta.concrete_fields if not field.primary_key or field.attname in rows[0]
    ]
    same = {
        each.attname: each.get_db_prep_save(getattr(original, each.attname), connection) for each in columns
    }
    names = ", ".join(map(connection.ops.quote_name, same))
    with connection.cursor() as database:
        database.executemany(
            f"INSERT INTO {original._meta.db_table} ({names}) VALUES ({', '.join(['%s'] * len(same))})",
            [list((same | row).values()) for row in rows],
        )


def _deep_cursors() -> dict[str, str]:
    public = Match.objects.filter(PUBLIC)
    tenth = public.count() // 10
    by_age, by_length = (public.order_by(*key).values_list(*key) for key in (["id"], ["length", "id"]))
    return {
        "newest": cursor(by_age[tenth]),
        "oldest": cursor(by_age[9 * tenth]),
        "longest": cursor(by_length[tenth]),
        "shortest": cursor(by_length[9 * tenth]),
    }
