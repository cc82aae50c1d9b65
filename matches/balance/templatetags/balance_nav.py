"""The draft's state, and the navigation of the balance admin."""

from typing import Any, NamedTuple

from django import template
from django.urls import reverse
from django.utils.translation import gettext

from matches.balance import draft
from matches.balance.pages import DESIGN
from matches.balance.publishing.service import count_unpublished
from matches.balance.publishing.upgrades import open_conflicts

register = template.Library()


class State(NamedTuple):
    changes: int
    checked: draft.Checked
    conflicts: int


@register.simple_tag(takes_context=True)
def draft_state(context: template.Context) -> State:
    """A view that has checked the draft passes the result as `draft_check`."""
    checked = context.get("draft_check") or draft.check()
    return State(count_unpublished(checked), checked, len(open_conflicts(checked.sheets)))


@register.simple_tag(takes_context=True)
def balance_steps(context: template.Context) -> list[dict[str, Any]]:
    request = context["request"]
    pages = {
        "check": (gettext("Check"), gettext("See what changed, what is wrong and what is suspect.")),
        "calculator": (gettext("Calculator"), gettext("Work out a combo's damage, before and after.")),
        "simulate": (gettext("Simulate"), gettext("Let bots play the draft and the live patch.")),
        "publish": (gettext("Publish"), gettext("Make the draft the patch for new matches.")),
        "releases": (gettext("Patches"), gettext("Read earlier patches, or roll back to one.")),
        "spreadsheets": (
            gettext("Spreadsheets"),
            gettext("Export the tables, edit them elsewhere, import them."),
        ),
        "history": (gettext("Edit history"), gettext("See who changed what.")),
    }
    home = reverse("admin:app_list", args=["balance"])
    steps = [{"url": home, "name": gettext("Edit"), "text": ""}]
    if request.user.has_perm(DESIGN):
        steps += [
            {"url": reverse(f"balance:{page}"), "name": name, "text": text}
            for page, (name, text) in pages.items()
        ]
        stages = reverse("admin:challenges_challenge_changelist")
        text = gettext("Write the tutorial's and the chapters' stages.")
        steps.append({"url": stages, "name": gettext("Challenges"), "text": text})
        climb = reverse("admin:climb_edition_changelist")
        text = gettext("Edit the climb's acts, opponents, rewards, events and tiers.")
        steps.append({"url": climb, "name": gettext("The climb"), "text": text})
    current = max(
        (step["url"] for step in steps if request.path.startswith(step["url"])), key=len, default=""
    )
    return [{**step, "current": step["url"] == current} for step in steps]


@register.simple_tag
def table_groups(models: list[dict[str, Any]]) -> list[tuple[str, list[dict[str, Any]]]]:
    """`models` are the admin's entries for the tables that the user may open."""
    groups = {
        gettext("Fighting"): ("Champion", "Form", "Skill", "Spell"),
        gettext("Shop"): ("Item", "Rarity", "Build"),
        gettext("Lane"): ("Minion", "Waves", "Tower", "Level"),
        gettext("Rules"): ("Format", "Stances", "Recall", "General"),
    }
    entries = {model["object_name"]: model for model in models}
    listed = (
        (title, [entries[name] for name in names if name in entries]) for title, names in groups.items()
    )
    return [(title, tables) for title, tables in listed if tables]
