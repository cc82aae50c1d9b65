"""Finding matches, and ending a stuck one. Nothing here reads a match's `play` or `seed`."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from typing import Any, get_args

from django.contrib import admin, messages
from django.contrib.admin.options import IncorrectLookupParameters
from django.db import transaction
from django.db.models import Prefetch, Q, QuerySet
from django.db.models.functions import Length
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils import formats, timezone
from django.utils.html import format_html, format_html_join
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _

from accounts.admin import players_called
from accounts.models import User
from accounts.paging import KeysFirstChangeList
from engine.model import Reason
from matches import service, story
from matches.core.models import Match, Seat
from matches.core.refusals import RefusedError
from matches.runtime import db_clock
from matches.screen.names import seat_title

MOST_ENDED_AT_ONCE = 100
MOST_PLAYERS_SEARCHED = 50
_CODE_IN_ADDRESS = re.compile(r"/m/([\w-]+)")
_STATUSES = {
    Match.Status.WAITING.value: _("Waiting for an opponent"),
    Match.Status.READY.value: _("In the ready room"),
    Match.Status.PLAYING.value: _("Being played"),
    Match.Status.FINISHED.value: _("Over"),
}


class _Filter(admin.SimpleListFilter):
    def options(self) -> dict[str, tuple[Any, Q]]:
        raise NotImplementedError

    def lookups(self, request: HttpRequest, model_admin: object) -> Iterable[tuple[str, str]]:
        return [(value, label) for value, (label, _condition) in self.options().items()]

    def has_output(self) -> bool:
        return self.value() is not None or super().has_output()

    def queryset(self, request: HttpRequest, queryset: QuerySet[Match]) -> QuerySet[Match]:
        if (value := self.value()) is None:
            return queryset
        if (option := self.options().get(value)) is None:
            raise IncorrectLookupParameters
        return queryset.filter(option[1])


class StatusFilter(_Filter):
    title, parameter_name = _("status"), "stage"

    def options(self) -> dict[str, tuple[Any, Q]]:
        # As a subquery, so that it is found among the running clocks and not by going through every match.
        overdue = Match.objects.filter(deadline__lt=db_clock.now())
        late = {"overdue": (_("Past its deadline"), Q(pk__in=overdue))}
        return {status: (label, Q(status=status)) for status, label in _STATUSES.items()} | late


class KindFilter(_Filter):
    title, parameter_name = _("Opponent"), "kind"

    def options(self) -> dict[str, tuple[Any, Q]]:
        return {
            "people": (_("Against people"), Q(turn_seconds__isnull=False)),
            "rated": (_("Rated"), Q(rated=True)),
            "bot": (_("Against bots"), Q(turn_seconds__isnull=True)),
        }


class EndingFilter(_Filter):
    title, parameter_name = _("Result"), "ended"

    def options(self) -> dict[str, tuple[Any, Q]]:
        reasons = (*get_args(Reason), "surrender", "timeout", "aborted")
        return {reason: (story.reason_name(get_language(), reason), Q(reason=reason)) for reason in reasons}


class PlayerFilter(_Filter):
    """Shown only when a player's page links here."""

    title, parameter_name = _("player"), "player"

    def options(self) -> dict[str, tuple[Any, Q]]:
        value = self.value() or ""
        players = User.objects.filter(pk=value) if re.fullmatch(r"[0-9]{1,18}", value) else ()
        return {str(each.pk): (each.display_name, _played_by([each])) for each in players}


def _played_by(players: Iterable[User]) -> Q:
    return Q(pk__in=Seat.objects.filter(player__in=players).values("match"))


@admin.register(Match)
class MatchAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    actions = ("end",)
    list_display = ("match_code", "players", "status_name", "turns", "outcome", "created")
    list_filter = (PlayerFilter, StatusFilter, KindFilter, EndingFilter)
    list_per_page = 25
    fields = readonly_fields = (*list_display, "game_format", "patch_key", "clock_ends", "ended")
    ordering = ("-pk",)
    search_fields = ("code",)
    search_help_text = _("A match's code or address, or a player's nickname.")
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        seats = Seat.objects.select_related("player").order_by("side")
        return Match.objects.defer("play", "seed").prefetch_related(Prefetch("seats", seats)).order_by("-pk")

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        return super().changelist_view(request, {"title": gettext("Matches"), **(extra_context or {})})

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[KeysFirstChangeList]:
        return KeysFirstChangeList

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Match], search_term: str
    ) -> tuple[QuerySet[Match], bool]:
        if not (term := search_term.strip()):
            return queryset, False
        if address := _CODE_IN_ADDRESS.search(term):
            return queryset.filter(code=address[1]), False
        if (coded := queryset.filter(code=term)).exists():
            return coded, False
        closest_first = User.objects.filter(players_called(term)).order_by(Length("username"), "pk")
        players = list(closest_first[: MOST_PLAYERS_SEARCHED + 1])
        if len(players) > MOST_PLAYERS_SEARCHED:
            many = gettext("Many nicknames contain that. These are the matches of the %(most)d closest.")
            self.message_user(request, many % {"most": MOST_PLAYERS_SEARCHED}, messages.WARNING)
        return queryset.filter(_played_by(players[:MOST_PLAYERS_SEARCHED])), False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django would filter by any column named in the address, which lets a seed be guessed."""
        return lookup in {each.parameter_name for each in _Filter.__subclasses__()}

    def view_on_site(self, match: Match) -> str:
        return match.get_absolute_url()

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Match | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Match | None = None) -> bool:
        return False

    def has_view_permission(self, request: HttpRequest, obj: Match | None = None) -> bool:
        return super().has_view_permission(request, obj) or self.has_end_permission(request)

    def has_end_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("matches.end_match")

    @admin.action(description=_("End the selected matches without a result"), permissions=["end"])
    def end(self, request: HttpRequest, selected: QuerySet[Match]) -> HttpResponse | None:
        matches = list(selected.exclude(status=Match.Status.FINISHED)[: MOST_ENDED_AT_ONCE + 1])
        if not matches:
            self.message_user(request, gettext("Those matches are already over."), messages.WARNING)
        elif len(matches) > MOST_ENDED_AT_ONCE:
            too_many = gettext("End at most %(most)d matches at a time.") % {"most": MOST_ENDED_AT_ONCE}
            self.message_user(request, too_many, messages.ERROR)
        elif "confirmed" in request.POST:
            count = 0
            for match in matches:
                with suppress(RefusedError), transaction.atomic():  # It may have just ended by itself.
                    service.abort(match_id=match.pk)
                    self.log_change(request, match, gettext("Ended without a result."))
                    count += 1
            self.message_user(request, gettext("Matches ended: %(count)d") % {"count": count})
        else:
            context = self.admin_site.each_context(request) | {
                "title": gettext("End these matches?"),
                "opts": self.opts,
                "rows": [(match, self.players(match), self.status_name(match)) for match in matches],
            }
            return TemplateResponse(request, "admin/matches/match/end.html", context)
        return None

    @admin.display(description=_("code"))
    def match_code(self, match: Match) -> str:
        return match.code

    @admin.display(description=_("players"))
    def players(self, match: Match) -> str:
        return format_html_join(
            " vs ", '<span class="nowrap">{}</span>', ((_linked_name(seat),) for seat in match.seats.all())
        )

    @admin.display(description=_("status"))
    def status_name(self, match: Match) -> str:
        return str(_STATUSES[match.status])

    @admin.display(description=_("Turn"))
    def turns(self, match: Match) -> int:
        return match.turns_played

    @admin.display(description=_("Result"))
    def outcome(self, match: Match) -> str:
        facts = [story.reason_name(get_language(), match.reason)] if match.reason else []
        if match.winner == "draw":
            facts.append(gettext("Drawn"))
        winners = (seat for seat in match.seats.all() if seat.side == match.winner)
        facts += [gettext("%(name)s won") % {"name": seat_title(seat)} for seat in winners]
        return " · ".join(facts) or "-"

    @admin.display(description=_("created"), ordering="pk")
    def created(self, match: Match) -> str:
        return _moment(match.created_at)

    @admin.display(description=_("Format"))
    def game_format(self, match: Match) -> str:
        return match.format

    @admin.display(description=_("Patch"))
    def patch_key(self, match: Match) -> str:
        return match.patch_id

    @admin.display(description=_("next deadline"))
    def clock_ends(self, match: Match) -> str:
        return _moment(match.deadline)

    @admin.display(description=_("ended"))
    def ended(self, match: Match) -> str:
        return _moment(match.finished_at)


def _linked_name(seat: Seat) -> str:
    if seat.player_id is None:
        return seat_title(seat)
    url = reverse("admin:accounts_user_change", args=[seat.player_id])
    return format_html('<a href="{}">{}</a>', url, seat_title(seat))


def _moment(moment: datetime | None) -> str:
    return formats.date_format(timezone.localtime(moment), "Y-m-d H:i:s") if moment else "-"
