"""The part of a loadout that a format with a purse adds: a build, and skills that start placed."""

from functools import lru_cache
from typing import Any

from django import forms
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext, gettext_lazy

import engine
from engine import BuildFault, Loadout, Patch
from matches import story
from matches.guide.builds import builds_of, skills_of
from matches.story.names import item_name, rarity_name

# No build's id has brackets.
OWN = "(own)"
NOT_IN_PATCH = gettext_lazy("“%(value)s” is not in this patch. Pick another.")


class _Listed(forms.ChoiceField):
    """Django would go through its hundred choices for every form. Here only the API's errors list them."""

    default_error_messages = {"invalid_choice": NOT_IN_PATCH}

    def offer(self, values: list[str]) -> None:
        self.offered = values
        self.choices = lambda: [(value, value) for value in values]

    def valid_value(self, value: str) -> bool:
        return value in self.offered


class _ManyListed(_Listed, forms.MultipleChoiceField):
    pass


class BuildForm(forms.Form):
    """`items` count unless `build` names one. Each of `skills` is a slot and its rank, as in "Q:5"."""

    build = _Listed(required=False)
    items = _ManyListed(required=False)
    skills = _ManyListed(required=False)

    def __init__(self, patch: Patch, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.patch = patch
        for name, values in _offered(patch).items():
            field = self.fields[name]
            assert isinstance(field, _Listed)
            field.offer(values)

    def show_build(self, loadout: Loadout) -> None:
        self.initial.update(
            build=loadout.build if loadout.items is None else OWN,
            items=list(loadout.items or ()),
            skills=[f"{slot}:{rank}" for slot, rank in loadout.skills.items()],
        )

    def clean_skills(self) -> dict[str, int]:
        pairs = (each.rpartition(":") for each in self.cleaned_data["skills"])
        return {slot: int(rank) for slot, _, rank in pairs}

    def own_items(self) -> tuple[str, ...] | None:
        build, items = self.cleaned_data.get("build"), tuple(self.cleaned_data.get("items", ()))
        return items if build == OWN or (items and not build) else None

    def check_build(self, game_format: str, champion: str) -> None:
        """What the format does not use is not checked."""
        goals = self.patch.balance.formats[game_format]
        items = self.own_items() if goals.purse else None
        skills = self.cleaned_data.get("skills") if goals.skills_placed else None
        for field, parts in (("items", (items or (), {})), ("skills", ((), skills or {}))):
            if fault := engine.build_fault(self.patch, game_format, champion, *parts):
                self.add_error(field, _sentence(self.patch, fault, items or ()))

    def kits(self, game_format: str, champion: str) -> list[dict[str, object]]:
        """The builds and skills of every champion in every format. The page shows one at a time."""
        language, kits = get_language(), []
        for name, goals in self.patch.balance.formats.items():
            for each in self.patch.champions if goals.purse or goals.skills_placed else ():
                is_shown = (name, each) == (game_format, champion)
                builds, wanted = builds_of(language, self.patch, name, each), self["build"].value()
                ids = [*(build.id for build in builds), OWN]
                ranks = self["skills"].value() or () if is_shown else ()
                skills = [
                    (skill, next((n for n in skill.ranks if f"{skill.slot}:{n}" in ranks), skill.placed))
                    for skill in skills_of(language, self.patch, name, each)
                ]
                kits.append(
                    {"format": name, "champion": each, "goals": goals, "is_shown": is_shown}
                    | {"builds": builds, "build": wanted if wanted in ids else ids[0], "skills": skills}
                )
        return kits

    def shelves(self) -> SafeString:
        return _shelves(get_language(), self.patch)


@lru_cache(maxsize=8)
def _offered(patch: Patch) -> dict[str, list[str]]:
    champions = patch.balance.champions.values()
    ranks = {
        f"{slot}:{rank}"
        for each in champions
        for slot, skill in each.skills.items()
        for rank in range(len(skill.rank_levels) + 1)
    }
    builds = [OWN, *(build for each in champions for build in each.builds)]
    return {"build": builds, "items": list(patch.balance.shop_items), "skills": sorted(ranks)}


@lru_cache(maxsize=8)
def _shelves(language: str, patch: Patch) -> SafeString:
    by_price = sorted(patch.balance.shop_items.items(), key=lambda entry: entry[1].price)
    shelves = {
        rarity_name(language, patch, rarity): [
            (item, numbers.price, story.item_display(language, patch, item))
            for item, numbers in by_price
            if numbers.rarity == rarity
        ]
        for rarity in patch.balance.rarities
    }
    return render_to_string("matches/build_shelves.html", {"shelves": shelves.items()})


def _sentence(patch: Patch, fault: BuildFault, items: tuple[str, ...]) -> str:
    sentences = {
        "over_purse": gettext("These items cost %(value)d gold, and the purse holds %(most)d."),
        "slots": gettext("These items take %(value)d slots, and you have %(most)d."),
        "carry_limit": gettext("%(name)s: you can carry %(most)d at most."),
        "group": gettext("You can have only one of these: %(name)s."),
        "rank": gettext("%(name)s can start at rank %(most)d at most."),
        "points": gettext("You have placed %(value)d skill points, and have %(most)d."),
    }
    named = []
    if fault.problem in {"carry_limit", "group"}:
        named = [item for item in items if fault.name in {item, patch.balance.items[item].group}]
    name = ", ".join(item_name(get_language(), patch, item) for item in dict.fromkeys(named)) or fault.name
    if fault.problem not in sentences:
        return NOT_IN_PATCH % {"value": name}
    return sentences[fault.problem] % {"name": name, "value": fault.value, "most": fault.most}
