"""What a party and its parts are called, in the active language."""

from collections import Counter
from functools import cached_property

from django.utils.translation import get_language, gettext, gettext_lazy, ngettext

from accounts.models import User
from engine import Patch
from matches import story
from matches.party.models import Member, Pairing, Party
from matches.party.state import PairingRow, PartyState
from matches.party.systems import Standing

SYSTEM_RULES = {
    "knockout": gettext_lazy("One loss and you are out. Nobody can join after the start."),
    "round_robin": gettext_lazy("Everybody meets everybody once. Best for up to eight."),
    "swiss": gettext_lazy("A few rounds against players with a like score. Nobody is knocked out."),
    "winner_stays": gettext_lazy("One match at a time. Its winner plays the next in line."),
}
TIE_RULES = {
    "round_robin": gettext_lazy(
        "Equal points go by the matches between those players, the points of those they beat (TB), "
        "wins, and then by lot."
    ),
    "swiss": gettext_lazy(
        "Equal points go by all opponents' points (TB), the points of those beaten, wins, and then by lot."
    ),
    "winner_stays": gettext_lazy("Equal wins go by the best run, who got there first, and then by lot."),
}
ABSENCES = {
    "watching": gettext_lazy("Not playing"),
    "withdrawn": gettext_lazy("Withdrew"),
    "absent": gettext_lazy("Missed matches"),
    "removed": gettext_lazy("Removed by the host"),
}
_OUTCOMES = {
    "draw": gettext_lazy("Draw"),
    "tie_break": gettext_lazy("Tie-break"),
    "bye": gettext_lazy("Bye"),
    "no_show": gettext_lazy("No-show"),
    "walkover": gettext_lazy("Walkover"),
    "settled": gettext_lazy("Host's decision"),
}
_STAGES = {
    "waiting": gettext_lazy("About to begin"),
    "ready": gettext_lazy("Getting ready"),
    "playing": gettext_lazy("In play"),
}


def name_of(member: Member) -> str:
    return member.player.display_name if member.player else gettext("Deleted player")


def title_of(party: Party, owner: User | None) -> str:
    if party.title or not owner:
        return party.title or gettext("Party")
    return gettext("%(name)s's party") % {"name": (owner.is_guest and owner.guest_name) or owner.display_name}


def status_of(pairing: PairingRow) -> str:
    """Nothing for an ordinary result, or for a slot that is not paired."""
    if pairing.status == Pairing.Status.WAITING and pairing.forfeits_at:
        return gettext("Waiting for a player")
    return str(_OUTCOMES.get(pairing.outcome) or _STAGES.get(pairing.status) or "")


def record_of(standing: Standing) -> str:
    words = (
        gettext("%(wins)dW %(draws)dD %(losses)dL") if standing.draws else gettext("%(wins)dW %(losses)dL")
    )
    return words % standing._asdict()


def count_of_players(count: int) -> str:
    return ngettext("%(count)d player", "%(count)d players", count) % {"count": count}


class Words:
    def __init__(self, state: PartyState, patch: Patch) -> None:
        self.state, self.party, self.patch = state, state.party, patch

    @cached_property
    def names(self) -> dict[int | None, str]:
        """A guest can take another's name on any page, so whoever joined later gets a number."""
        names: dict[int | None, str] = {None: ""}
        seen = Counter[str]()
        for member in self.state.members.values():
            seen[name := name_of(member)] += 1
            names[member.pk] = f"{name} {seen[name]}" if seen[name] > 1 else name
        return names

    @cached_property
    def host(self) -> str:
        host = self.state.member_of(self.party.host_id)
        return self.names[host.pk] if host else gettext("Deleted player")

    @cached_property
    def title(self) -> str:
        owner = self.state.member_of(self.party.owner_id)
        return title_of(self.party, owner.player if owner else None)

    @cached_property
    def terms(self) -> tuple[str, ...]:
        party = self.party
        terms = [
            party.get_system_display(),
            self._length(),
            story.format_names(get_language(), self.patch).get(party.format, party.format),
            gettext("%(seconds)d s each turn") % {"seconds": party.turn_seconds},
            gettext("Best of three") if party.best_of > 1 else gettext("One match"),
            gettext("Bots allowed") if party.allows_bots else "",
        ]
        return tuple(filter(None, terms))

    def round(self, number: int) -> str:
        if self.party.system == Party.System.WINNER_STAYS:
            return gettext("Match %(number)d") % {"number": number}
        if self.party.system != Party.System.KNOCKOUT:
            return gettext("Round %(number)d") % {"number": number}
        players = 2 ** (self.state.length - number + 1)
        named = {2: gettext("Final"), 4: gettext("Semi-finals")}
        return named.get(players) or gettext("Last %(players)d") % {"players": players}

    def _length(self) -> str:
        party = self.party
        if party.system == Party.System.WINNER_STAYS:
            return gettext("First to %(wins)d wins") % {"wins": self.state.length}
        rounds = self.state.length if party.started_at else party.length
        if party.system == Party.System.SWISS and rounds:
            return ngettext("%(count)d round", "%(count)d rounds", rounds) % {"count": rounds}
        return ""
