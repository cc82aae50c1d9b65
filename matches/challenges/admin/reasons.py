"""What is wrong with a stage, in a designer's words."""

from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _

from engine import Patch
from engine.challenges import KINDS, Fault, Trait
from matches import story
from matches.challenges.admin.scenario_errors import translated
from matches.screen.stage_words import kind_name

HANDICAP_NAMES = {
    "sealed": _("Sealed choice"),
    "wounded": _("Low starting health"),
    "cs_behind": _("CS deficit"),
}

REASONS = {
    "unknown_kind": _("There is no condition “%(kind)s”."),
    "unknown_action": _("%(action)s is not one of the player's attacks. Those are: %(known)s."),
    "unknown_bot": _("There is no bot “%(bot)s”. Use easy, normal, normal:STYLE, random or habit:A,B."),
    "unknown_choice": _("%(choice)s is not a choice that this champion can have."),
    "missing_amount": _("“%(kind)s” needs an amount of 1 or more."),
    "needless_amount": _("“%(kind)s” takes no amount."),
    "amount_too_large": _("The amount of “%(kind)s” can be %(most)s at most."),
    "missing_action": _("“%(kind)s” needs a choice id."),
    "needless_action": _("“%(kind)s” takes no choice id."),
    "restraint_as_goal": _("“%(kind)s” holds from the start, so it can only be a star."),
    "duplicate": _("“%(kind)s” is in this stage twice."),
    "exclusive_pair": _("“%(kind)s” and “%(other)s” are exclusive, so they cannot share a stage."),
    "bad_scenario": _("The rules do not allow this position: %(reason)s"),
    "finished_position": _("The match is already over when the stage begins."),
    "player_at_base": _("The player is at base when the stage begins."),
    "searching_bot": _("The bot “%(bot)s” searches, which is too slow for a proof. Use normal or a script."),
    "spell_missing": _("“%(kind)s” needs %(spell)s, which the player does not have."),
    "sealed": _("“%(kind)s” is impossible while %(part)s is sealed."),
    "off_menu": _("The menu leaves no way to do “%(kind)s”."),
    "on_cooldown": _(
        "What “%(kind)s” needs is on cooldown until turn %(ready)s. The turn limit is %(turns)s."
    ),
    "skill_out_of_reach": _("The player cannot learn %(action)s within the turn limit of %(turns)s."),
    "tower_out_of_reach": _(
        "The tower is out of reach: “%(kind)s” needs %(needed)s damage, "
        "and a turn limit of %(turns)s allows %(most)s at most."
    ),
    "too_few_minions": _(
        "“%(kind)s” needs %(needed)s minions, and a turn limit of %(turns)s allows %(most)s at most."
    ),
    "too_few_turns": _("“%(kind)s” takes at least %(needed)s turns. The turn limit is %(turns)s."),
    "already_broken": _("The player starts on %(health)s%% health, and so is never above %(amount)s%%."),
    "star_cannot_fail": _("“%(kind)s” cannot be failed in this stage, so the star would be free."),
    "hard_pair": _("“%(kind)s” and “%(other)s” are hard to do together."),
    "hard_loadout": _("“%(kind)s” is hard with this loadout: %(trait)s."),
}


def reason_text(fault: Fault, patch: Patch) -> str:
    facts = dict(fault.facts)
    for name in facts.keys() & {"kind", "other"}:
        kind = str(facts[name])
        facts[name] = kind_name(kind) if kind in KINDS else str(HANDICAP_NAMES.get(kind, kind))
    if fault.code == "bad_scenario":
        facts["reason"] = translated(str(facts["reason"]))
    if "spell" in facts:
        facts["spell"] = _spell_name(str(facts["spell"]), patch)
    if "trait" in facts:
        facts["trait"] = trait_name(Trait(facts["trait"], str(facts.get("name", ""))), patch)  # type: ignore[arg-type]
    return str(REASONS[fault.code]) % facts


def trait_name(trait: Trait, patch: Patch) -> str:
    match trait.kind:
        case "champion":
            return story.champion_name(get_language(), trait.name)
        case "spell":
            return _spell_name(trait.name, patch)
        case "no_spell":
            return gettext("Without %(spell)s") % {"spell": _spell_name(trait.name, patch)}
        case "no_potion":
            return gettext("Without a potion")
        case "no_minions":
            return gettext("Empty lane")
        case "handicap":
            return str(HANDICAP_NAMES[trait.name])


def _spell_name(spell: str, patch: Patch) -> str:
    return story.spell_tip(get_language(), patch, spell, 1).name
