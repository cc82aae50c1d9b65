"""What a player starts with, for each starter."""

from engine.checks.findings import Findings, Place, error
from engine.checks.loading import items_fit
from engine.model.balance import Balance
from engine.model.fitting import group_clash, starters, starting_items


def check(balance: Balance) -> Findings:
    usual = list(_carried(("starting_items",), balance, balance.starting_items))
    # Loading has reported the rest.
    yield from (finding for finding in usual if finding.code == "group_clash")
    for index, name in enumerate(balance.starters):
        place = ("starters", index)
        if name not in balance.items:
            yield error(place, "unknown_item", name=name)
        elif not usual:
            yield from _carried(place, balance, starting_items(balance, name))
    if balance.starters and not balance.starting_items:
        yield error(("starters",), "nothing_to_replace")
    for name, champion in balance.champions.items():
        if (wanted := champion.recommended_starter) is not None:
            where = ("champions", name, "recommended_starter")
            if wanted not in balance.items:
                yield error(where, "unknown_item", name=wanted)
            elif wanted not in starters(balance):
                yield error(where, "not_a_starter", name=wanted)


def _carried(place: Place, balance: Balance, names: tuple[str, ...]) -> Findings:
    yield from items_fit(place, balance, names)
    if group := group_clash(balance, (name for name in names if name in balance.items)):
        yield error(place, "group_clash", group=group)
