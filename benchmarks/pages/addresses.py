"""Every page's address, by who opens it, and the URL patterns that none of them reaches."""

import re
import time
from collections.abc import Iterable, Iterator
from urllib.parse import quote, unquote, urlsplit

from django.contrib import admin
from django.urls import URLPattern, URLResolver, get_resolver, resolve, reverse

from accounts.bots import make_bot
from accounts.models import Transfer, User
from accounts.sessions import SessionStore
from accounts.transfer.offers import link_key
from benchmarks.harness.visitor import Visitor
from benchmarks.pages.climbs import climbs_in_each_phase
from benchmarks.pages.parties import party_pages
from benchmarks.pages.stock import Stock
from engine import BLUE
from matches.balance.models import Simulation
from matches.challenges.daily.days import today
from matches.challenges.models import Challenge
from matches.challenges.rated.choosing import start_next
from matches.chat.models import Message
from matches.core.models import Match
from matches.core.patches import current_patch
from matches.core.releases import Release
from matches.reports.evidence import name_token
from matches.service.aborting import give_up

# By name: what only takes a POST, only redirects, or is a part of Django's admin that nothing links to.
_NOT_PAGES = re.compile(
    r"(account_)?logout|set_language|save_preferences|unblock|block_\w+|take_seat|(open|configure|leave)_room"
    r"|(join|leave)_queue|start_\w+|climb_step|try_again|cancel_simulation|accept_modifiers|spreadsheets_apply"
    r"|challenges_(proofs|play)|login|autocomplete|view_on_site"
    r"|(next|give_up|retry)_puzzle|puzzle_hint"
    r"|create_party|party_(begin|cancel|configure|finish|hand_over|join|leave|predict|remove|rename|settle)"
    r"|party_take_over|answer_request|follow_by_name|switch_follow\w*|turn_away|name_in_room|chat_guest"
    r"|account_(with|connect|disconnect)_\w+|\w+_callback"
)


def for_strangers(stock: Stock, room: str) -> list[str]:
    account = (
        "sign-in",
        "sign-up",
        "inactive",
        "password/reset",
        "password/reset/sent",
        "password/reset/1-x",
    )
    profile = f"/players/{quote(stock.archive.heavy)}/"
    return [room, "/lobby/", "/", profile, stock.running, *(f"/account/{each}/" for each in account)]


def for_a_guest(visitor: Visitor) -> Iterator[str]:
    """They have begun to sign up with Kakao, and then offer to move to another browser."""
    visitor.post("/chat/guest/")
    session = SessionStore(visitor.cookies["sessionid"])
    session["newcomer"] = {"provider": "kakao", "uid": "1", "at": time.time()}
    session.save()
    yield from ("/account/sign-up/nickname/", "/account/name/", "/account/transfer/code/")
    visitor.post("/account/transfer/")
    yield "/account/transfer/"
    yield reverse("account_transfer_link", args=[link_key(Transfer.objects.latest("pk"))])


def for_the_heavy_player(stock: Stock) -> Iterator[str]:
    yield from ("/", "/play/bot/", "/lobby/", "/queue/", "/ladder/", "/ladder/quick/?page=360")
    yield from ("/how-to-play/", "/champions/", "/items/", "/learn/", "/daily/", "/patches/", "/habits/")
    yield from ("/puzzles/", "/daily/past/", *_puzzle_pages(stock.archive.heavy))
    yield from ("/climb/", *climbs_in_each_phase(stock.archive.heavy))
    yield from (f"/champions/{each}/" for each in current_patch().balance.champions)
    yield from (f"/learn/{each.key}/" for each in Challenge.objects.all()[:2])
    yield from ("/api/", "/friends/", "/sanctions/", "/lobby/waiting/", "/manifest/ko.json")
    other = User.objects.get(username=stock.archive.light)
    yield from (f"/players/{quote(other.username)}/challenge/", f"/report/name/{name_token(other.pk)}/")
    yield from party_pages()
    said = Message.objects.create(conversation="stock", author=other, text="점멸 빠졌다")
    duel = Match.objects.filter(seats__player=other).filter(seats__player__username=stock.archive.heavy)[0]
    yield from (f"/report/message/{said.code}/", f"/report/match/{duel.code}/")
    yield f"{reverse('check_build')}?format=brawl&champion=lee_sin"
    bot = bot_of(stock)
    yield from ("/bots/", "/bots/ladder/", "/account/tokens/", "/account/bots/", f"/account/bots/{bot.pk}/")
    yield f"/patches/{Release.objects.latest('number').number}/"
    yield from (f"/account/{each}" for each in ("", "confirm/", "blocked/", "email/", "delete/", "password/"))
    yield from (stock.running, f"{stock.running}log/300/")
    yield from ("/climb/daily/", f"/climb/daily/{today()}/")
    yield from (f"/climb/r/cleared/story/ko{each}" for each in ("/", ".png"))
    for match in (stock.usual, stock.longest):
        views = (
            "",
            "replay/",
            "replay/?as=all",
            "review/",
            "review/learn/",
            "replay/reel/",
            "replay.json",
            "coach/",
            "coach/40/",
            "share/ko/blue/result/",
            "share/ko/blue/40.png",
        )
        yield from (match + each for each in views)


def for_the_admin(stock: Stock, visitor: Visitor) -> Iterator[str]:
    yield from (
        f"/admin/{each}/" for each in ("balance", "jsi18n", "password_change", "password_change/done")
    )
    yield from ("/admin/", "/admin/challenges/challenge/matrix/", "/admin/accounts/user/2/password/")
    yield from (f"/admin/climb/edition/{each}/" for each in ("general/all", "opponents"))
    yield from (f"{stock.running}debug/", reverse("admin:challenges_search", args=[1]))
    yield from (f"{stock.usual}replay/{each}/?turn=40" for each in ("debug", "scenario"))
    run, release = Simulation.objects.get().pk, Release.objects.latest("number").number
    tools = ("check", "history", "discard", "calculator", "publish", "releases", "spreadsheets", "simulate")
    for tool in (*tools, f"simulate/{run}", f"simulate/{run}/progress", f"releases/{release}/roll-back"):
        yield f"/admin/balance/{tool}/"
    yield from (f"/admin/balance/spreadsheets/export/{each}" for each in ("balance.xlsx", "items.csv"))
    for model in admin.site._registry:
        yield from _model_pages(f"admin:{model._meta.app_label}_{model._meta.model_name}", visitor)
    names = (stock.archive.heavy, stock.archive.light, "소환사", "nobody", "손님 1234")
    searches = [f"q={quote(each)}" for each in names]
    filters = (
        "stage=playing",
        "stage=finished",
        "stage=overdue",
        "kind=rated",
        "kind=bot",
        "ended=turn_limit",
    )
    for query in (*searches, f"q={stock.usual}", *filters, "kind=people&ended=kill", "player=1", "p=1800"):
        yield f"/admin/matches/match/?{query}"
    for query in (*searches, "is_guest__exact=1", "p=180"):
        yield f"/admin/accounts/user/?{query}"


def bot_of(stock: Stock) -> User:
    owner = User.objects.get(username=stock.archive.heavy)
    return owner.bots.first() or make_bot("막타기계", owner)


def uncovered(addresses: Iterable[str]) -> list[str]:
    reached = {resolve(unquote(urlsplit(each).path)).url_name for each in addresses}
    # `_model_pages` opens all that each model's admin offers.
    models = tuple(f"{each._meta.app_label}_{each._meta.model_name}_" for each in admin.site._registry)
    return sorted(
        name
        for name in set(_names(get_resolver().url_patterns)) - reached
        if not (_NOT_PAGES.fullmatch(name) or name.startswith(models))
    )


def _puzzle_pages(nickname: str) -> list[str]:
    """Return a try that was given up, its solution, and a try that is running."""
    player = User.objects.get(username=nickname)
    ended = start_next(player, "")
    assert ended
    give_up(ended.pk, BLUE)
    running = start_next(player, "")
    assert running
    return [
        ended.get_absolute_url(),
        reverse("puzzle_solution", args=[ended.code]),
        running.get_absolute_url(),
    ]


def _model_pages(name: str, visitor: Visitor) -> Iterator[str]:
    listing = reverse(f"{name}_changelist")
    pages = [listing, f"{listing}add/"]
    if row := re.search(rf'href="({listing}[^"?]+/)change/', visitor.get(listing).text):
        pages += [f"{row[1]}{each}/" for each in ("change", "history", "delete")]
    return (each for each in pages if visitor.get(each).status not in {403, 404})


def _names(patterns: Iterable[URLPattern | URLResolver]) -> Iterator[str]:
    """Yield the patterns' names. Patterns without one only redirect."""
    for each in patterns:
        if isinstance(each, URLResolver):
            yield from _names(each.url_patterns)
        elif each.name:
            yield each.name
