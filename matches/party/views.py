"""A party's page, its picture, and the sheets that open over it."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import translation
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import rows
from matches.core.parties import remember_party
from matches.core.patches import current_patch
from matches.indexing import unindexed
from matches.party import predictions
from matches.party.board import BRACKET_ROUNDS, Board, cell, sides_of
from matches.party.lists import whole
from matches.party.models import OPEN, Member, Pairing, Party
from matches.party.personal import Viewer, personal_lists
from matches.party.podium import picture_of, record_of_winner
from matches.party.snapshot import take_snapshot, winners_champion
from matches.party.state import PartyState
from matches.party.words import ABSENCES, Words, count_of_players, record_of, title_of
from matches.reports.evidence import title_subject
from matches.reports.views import report_page
from matches.share.card import Podium
from matches.share.views import picture_response

_OWN_PARTIES_SHOWN = 3


def party_or_404(code: str) -> Party:
    if party := rows.first(Party, "code = %s", code):
        return party
    raise Http404


def parties_of(player_id: int | None) -> list[tuple[Party, str]]:
    """The latest that the player is in and that are not over, with their titles."""
    if not player_id:
        return []
    own = Member.objects.filter(player=player_id).exclude(status=Member.Status.REMOVED).values("party")
    parties = Party.objects.filter(pk__in=own, status__in=OPEN).select_related("owner")
    return [(each, title_of(each, each.owner)) for each in parties.order_by("-pk")[:_OWN_PARTIES_SHOWN]]


@require_safe
def page(request: HttpRequest, code: str) -> HttpResponse:
    if party := rows.first(Party, "code = %s", code):
        return party_page(request, party)
    return render(request, "party/missing.html", status=404)


@never_cache
@unindexed
def party_page(
    request: HttpRequest, party: Party, typed_name: str = "", name_error: str = ""
) -> HttpResponse:
    viewer = Viewer.of(request.user)
    snapshot = take_snapshot(party, {viewer.player_id})
    state, words = snapshot.state, Words(snapshot.state, snapshot.patch)
    personal = personal_lists(snapshot, words, viewer._replace(name=typed_name or viewer.name), name_error)
    lists = whole(Board(snapshot, words).lists() | personal)
    context = {
        "party": party,
        "words": words,
        "lists": lists,
        "rounds": [lists[f"round{number}"] for number in range(1, BRACKET_ROUNDS + 1)],
        "players": count_of_players(len(state.entrants)),
        "winner": state.winner and words.names[state.winner.pk],
        "record": state.winner and record_of_winner(state),
        "picture": state.winner and reverse("party_picture", args=[party.code, translation.get_language()]),
        "has_place": party.is_over or state.member_of(viewer.player_id),
        "prediction_turns": predictions.OPEN_FOR_TURNS,
    }
    response = render(request, "party/party.html", context)
    remember_party(response, request.COOKIES, party.code)
    return response


@require_safe
def picture(request: HttpRequest, code: str, language: str) -> HttpResponse:
    def read_card() -> Podium:
        words = _words(code)
        if not words.state.winner:
            raise Http404
        with translation.override(language):
            return picture_of(words, winners_champion(words.state, words.patch))

    return picture_response(request, read_card, "winner")


def report_title(request: HttpRequest, code: str) -> HttpResponse:
    if not (author := (party := party_or_404(code)).titled_by):
        return redirect(party)  # The title has gone since the page was opened.
    return report_page(request, title_subject(party.code, party.title, author))


@require_safe
def member_sheet(request: HttpRequest, code: str, member_id: int) -> HttpResponse:
    words = _words(code)
    state, party = words.state, words.party
    if not (member := state.members.get(member_id)):
        raise Http404
    standing = next((each for each in state.standings if each.member == member_id), None)
    own = [each for each in reversed(state.pairings) if member_id in {each.blue, each.red}]
    is_other = member.player_id and member.player_id != request.user.pk
    context = {
        "member": member,
        "name": words.names[member_id],
        "standing": standing if party.started_at else None,
        "record": standing and record_of(standing),
        "note": ABSENCES.get(member.status),
        "cells": [html for each in own for html in cell(each, words, names_round=True).values()],
        "is_other": is_other,
        "may_manage": is_other and member.status != Member.Status.REMOVED,
    }
    return _sheet(request, words, "member", context)


@require_safe
def pairing_sheet(request: HttpRequest, code: str, pairing_id: int) -> HttpResponse:
    words = _words(code)
    if not (pairing := next((each for each in words.state.pairings if each.id == pairing_id), None)):
        raise Http404
    context = {
        "pairing": pairing,
        "round": words.round(pairing.round),
        "sides": sides_of(pairing, words),
        "cell": cell(pairing._replace(id=None), words, names_round=False).popitem()[1],
        "replays": pairing.codes[:-1] if pairing.status == Pairing.Status.PLAYING else pairing.codes,
        "may_settle": words.state.may_settle(pairing),
        "allows_draws": words.state.system.allows_draws,
    }
    return _sheet(request, words, "pairing", context)


@require_safe
def menu_sheet(request: HttpRequest, code: str) -> HttpResponse:
    words = _words(code)
    member = words.state.member_of(request.user.pk)
    is_in = member and member.is_playing and member.pk not in words.state.eliminated
    return _sheet(request, words, "menu", {"member": member, "may_leave": is_in and not words.party.is_over})


@require_safe
def prediction_sheet(request: HttpRequest, code: str, match_code: str) -> HttpResponse:
    """For a spectator's match screen. It is empty if there is no vote to cast or to show."""
    snapshot = take_snapshot(party_or_404(code), ())
    state, words = snapshot.state, Words(snapshot.state, snapshot.patch)
    context: dict[str, object] = {}
    if pairing := next((each for each in state.open_pairings if each.match_code == match_code), None):
        sides = [(side, snapshot.tallies[pairing.id, side.member]) for side in sides_of(pairing, words)]
        is_open = predictions.is_open(pairing, snapshot.progress_of(pairing).turns_played)
        context = {
            "pairing": pairing.id,
            "sides": sides if is_open or any(votes for _side, votes in sides) else [],
            "is_open": is_open,
            "picked": dict(snapshot.picks.get(request.user.pk or 0, ())).get(pairing.id or 0),
            "turns": predictions.OPEN_FOR_TURNS,
        }
    return _sheet(request, words, "prediction", context)


def _words(code: str) -> Words:
    return Words(PartyState.of(party_or_404(code)), current_patch())


@never_cache
@unindexed
def _sheet(request: HttpRequest, words: Words, name: str, context: dict[str, object]) -> HttpResponse:
    party = words.party
    is_host = request.user.pk is not None and request.user.pk == party.host_id and not party.is_over
    return render(request, f"party/sheets.html#{name}", context | {"party": party, "is_host": is_host})
