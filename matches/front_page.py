"""The front page, which leads with the one thing that this player would do next."""

from dataclasses import dataclass
from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import get_language, gettext
from django.views.decorators.http import require_safe

from engine.bots import DIFFICULTIES
from matches import service, story
from matches.challenges.daily.results import Record, card_for
from matches.challenges.progress import Chapter, Course, course_of
from matches.climb.cards import RunCard, unfinished_cards
from matches.core.models import Match
from matches.history.listing import Row, rows_of, seats_of
from matches.party.views import parties_of

_RESUMABLE_SHOWN = 3
_RESUMABLE_AMONG = 200  # The newest matches. An older one that was left unfinished is in the history.
_LOSS_IS_FRESH = timedelta(hours=12)


@dataclass(frozen=True)
class NextStep:
    kind: str
    headline: str
    reason: str
    label: str
    url: str


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    player_id = request.user.pk
    match_ids = seats_of(player_id).values_list("match", flat=True)
    recent = match_ids.filter(match__in=match_ids[:_RESUMABLE_AMONG])
    running = recent.filter(match__status=Match.Status.PLAYING).exclude(match__origin=Match.Origin.CLIMB)
    rows = rows_of([*match_ids[:1], *running[:_RESUMABLE_SHOWN]], player_id)
    latest = rows[0] if rows else None
    course, daily, climbs = course_of(player_id), card_for(request.user), unfinished_cards(player_id)
    match = service.live_match(player_id)
    if climbs and (not latest or latest.match.origin == Match.Origin.CLIMB):
        step = _on_with_climb(climbs.pop(0))
    else:
        step = _after_match(latest, daily, is_climbing=bool(climbs)) if latest else _first_step(course)
    context = {
        "step": step,
        "running": rows[1:],
        "room": match if match and match.is_room else None,
        "climbs": climbs,
        "parties": parties_of(player_id),
        "course": course,
        "daily": daily,
    }
    return render(request, "matches/home.html", context)


def _first_step(course: Course) -> NextStep:
    if course.tutorial and not course.totals.cleared and (step := _tutorial(course.tutorial)):
        return step
    return NextStep(
        "first_match",
        gettext("Time for your first match"),
        gettext("Pick a champion and take on the easy bot. There is no clock."),
        gettext("Play your first match"),
        reverse("bot_loadout"),
    )


def _tutorial(tutorial: Chapter) -> NextStep | None:
    if not (upcoming := tutorial.upcoming):
        return None
    totals, url = tutorial.totals, reverse("start_challenge", args=[upcoming.challenge.key])
    if not totals.cleared:
        return NextStep(
            "tutorial",
            gettext("No reflexes. Just the read."),
            gettext(
                "A turn-based League 1v1. You both pick a move in secret, and the better read wins. "
                "No sign-up needed."
            ),
            gettext("Learn it in 3 minutes"),
            url,
        )
    return NextStep(
        "tutorial",
        gettext("Tutorial: %(cleared)d of %(stages)d done") % vars(totals),
        gettext("Up next: %(title)s") % {"title": upcoming.challenge.words.title},
        gettext("Continue the tutorial"),
        url,
    )


def _after_match(latest: Row, daily: Record, *, is_climbing: bool) -> NextStep:
    match, result = latest.match, latest.first.result
    summary = f"{latest.first.champion} vs {latest.second.champion} · {latest.second.name}"
    if match.status == Match.Status.PLAYING:
        headline = gettext("Your match is in play")
        return NextStep("resume", headline, summary, gettext("Back to the match"), match.get_absolute_url())
    is_fight = match.origin == Match.Origin.CLIMB
    is_fresh = match.finished_at and timezone.now() - match.finished_at < _LOSS_IS_FRESH
    # The coach cannot judge a fight with a sealed choice.
    if result == "loss" and is_fresh and latest.turns and not is_fight:
        headline, url = gettext("Where did you lose it?"), reverse("review", args=[match.code])
        return NextStep("review", headline, summary, gettext("Review with the coach"), url)
    if daily.streak and daily.is_at_stake:
        return NextStep(
            "daily",
            gettext("Keep your %(days)d-day streak") % {"days": daily.streak},
            gettext("Today's puzzle is still unsolved."),
            gettext("Solve the puzzle"),
            reverse("daily"),
        )
    beaten = latest.second.seat.difficulty if result == "win" and not is_fight else ""
    if beaten in DIFFICULTIES[:-1]:
        return _harder_bot(DIFFICULTIES[DIFFICULTIES.index(beaten) + 1])
    if (is_fight or beaten == DIFFICULTIES[-1]) and not is_climbing:
        return NextStep(
            "climb",
            gettext("How high can you climb?"),
            gettext("From Iron to Challenger with one champion. Gather items, and beat the bosses."),
            gettext("Start the climb"),
            reverse("climb"),
        )
    headline = gettext("Up for another?")
    if latest.against_bot:
        reason = gettext("Try another champion, or a rival with a habit to read.")
        return NextStep("again", headline, reason, gettext("Play another match"), reverse("bot_loadout"))
    reason = gettext("See who is waiting, or join the queue.")
    return NextStep("lobby", headline, reason, gettext("Go to the lobby"), reverse("lobby"))


def _on_with_climb(card: RunCard) -> NextStep:
    record = gettext("%(wins)s won, %(losses)s lost") % {"wins": card.run.wins, "losses": card.run.losses}
    return NextStep(
        "resume_climb",
        gettext("Your climb stands at %(rank)s") % {"rank": card.rank},
        f"{card.champion} · {record}",
        gettext("On with the climb"),
        card.run.get_absolute_url(),
    )


def _harder_bot(difficulty: str) -> NextStep:
    bot = story.character(get_language(), difficulty)
    return NextStep(
        "harder",
        gettext("You won. Next up: %(name)s") % {"name": bot.name},
        bot.blurb,
        gettext("Take on a harder bot"),
        f"{reverse('bot_loadout')}?bot={difficulty}",
    )
