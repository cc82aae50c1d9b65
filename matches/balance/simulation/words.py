"""What a report's figures are called."""

from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _

from engine.lab import Figure, Target
from matches.story.book import book
from matches.story.characters import character
from matches.story.menu import champion_name

TARGET_NAMES = {
    "won_by_kill": _("Won by a kill"),
    "won_by_cs": _("Won by CS"),
    "won_by_tower": _("Won by the tower"),
    "undecided": _("Draws and turn limits"),
    "farming": _("CS that a careful farmer takes alone"),
    "normal_beats_easy": _("Normal bot beats easy"),
    "hard_beats_normal": _("Hard bot beats normal"),
    "hard_beats_one-turn": _("Hard bot beats one that looks a single turn ahead"),
    "mixing": _("Turns in reach with no safe choice"),
    "habits": _("No fixed habit beats the hard bot"),
    "commonest_intent": _("Hard bot's commonest intent"),
    "unused_intents": _("Hard bot finds a use for every intent"),
    "odds": _("Accuracy of the chance of winning"),
    "mean_decision_ms": _("Hard bot's mean thinking time"),
    "longest_decision_ms": _("Hard bot's longest thinking time"),
}
VERDICTS = {
    "changed": _("Real change"),
    "doubtful": _("Could be luck"),
    "noise": _("Only noise"),
    "same": _("Identical"),
    "unpaired": _("Not compared"),
}
STANDINGS = {"met": _("met"), "missed": _("missed"), "unclear": _("too close to call")}
_BOUNDS = {
    "at least": _("Target: at least %(limit)s"),
    "at most": _("Target: at most %(limit)s"),
    "under": _("Target: under %(limit)s"),
}


def target_name(name: str) -> str:
    return str(TARGET_NAMES.get(name, name))


def target_text(target: Target) -> str:
    return _BOUNDS[target.bound] % {"limit": f"{target.limit:.0%}"}


def figure_name(figure: Figure) -> str:
    language, subject = get_language(), figure.subject
    match figure.group:
        case "health":
            return target_name(subject[0])
        case "turns":
            return gettext("Mean turns")
        case "length":
            return gettext("%(first)s–%(last)s turns") % {"first": subject[0], "last": subject[1]}
        case "intent":
            return _intent_name(language, *subject)
    is_rival = figure.group.startswith("rival")
    names = [
        character(language, each).name if is_rival else champion_name(language, each) for each in subject
    ]
    return " vs ".join(names)


def _intent_name(language: str, intent: str, champion: str = "") -> str:
    words = book(language)
    keys = (words.key_for(champion, f"{part}.{intent}.name") for part in ("choices", "actions"))
    name = next((words.say(key) for key in keys if key in words), intent)
    return f"{champion_name(language, champion)} · {name}" if champion else name
