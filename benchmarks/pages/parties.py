"""A party of the largest size, to time its pages and its answer in the API."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from accounts.models import User
from matches.core.refusals import RefusedError
from matches.party import commands, models


@contextmanager
def largest_party() -> Iterator[models.Party]:
    """A round robin that has just begun."""
    host, *others = (User.objects.create_guest() for _ in range(models.MOST_PLAYERS))
    party = commands.create(
        host=host, terms=commands.Terms(system="round_robin", format="quick", title="내전")
    )
    for player in others:
        commands.join(party_id=party.pk, player=player)
    commands.begin(party_id=party.pk, by=host)
    yield party
    with suppress(RefusedError):  # It is over already.
        commands.cancel(party_id=party.pk, by=host)


def party_pages() -> Iterator[str]:
    with largest_party() as party:
        member = models.Member.objects.filter(party=party)[0].pk
        pairing = models.Pairing.objects.filter(party=party)[0].pk
        sheets = ("", "menu/", "report/", f"member/{member}/", f"pairing/{pairing}/", "prediction/none/")
        yield from (f"/p/{party.code}/{each}" for each in sheets)
        assert party.host
        for each in party.pairings.all():
            commands.settle(party_id=party.pk, by=party.host, pairing_id=each.pk, winner_id=each.blue_id)
        commands.finish(party_id=party.pk, by=party.host)
        yield f"/p/{party.code}/winner-ko.png"
