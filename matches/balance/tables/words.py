"""What a designer calls things that the engine knows by id, and the units of abilities' numbers."""

from typing import TYPE_CHECKING

from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from matches.balance.tables.fields import Unit
from matches.story.book import LANGUAGES, book

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

_AMOUNTS: "dict[str, tuple[StrOrPromise, Unit]]" = {
    "damage": (_("damage"), ""),
    "shield": (_("shield"), ""),
    "health": (_("healing"), ""),
    "energy": (_("energy restored"), ""),
    "armor": (_("armour"), ""),
    "attacks": (_("number of attacks"), ""),
    "stacks": (_("stacks"), ""),
    "mark": (_("mark"), ""),
    "stun": (_("stun"), ""),
    "root": (_("root"), ""),
    "seconds": (_("duration"), "seconds"),
    "range": (_("range"), "distance"),
    "knockback": (_("knockback"), "distance"),
    "slow": (_("slow"), "share"),
    "vamp": (_("vamp"), "share"),
    "wounds": (_("healing cut"), "share"),
    "attack_speed": (_("bonus attack speed"), "share"),
    "missing_health_bonus": (_("most extra damage from missing health"), "share"),
}
# Any other name is read as a stem with one of these ends: `stun_seconds`, `first_energy`.
_SUFFIXES: "dict[str, tuple[StrOrPromise, Unit]]" = {
    "seconds": (_("%(what)s duration"), "seconds"),
    "range": (_("%(what)s range"), "distance"),
    "distance": (_("%(what)s distance"), "distance"),
    "share": (_("%(what)s share"), "share"),
    "damage": (_("%(what)s damage"), ""),
}
_PREFIXES = {
    "first": _("%(what)s, first time"),
    "later": _("%(what)s, later times"),
    "max": _("%(what)s, at most"),
}
_EFFECTS = {
    "potion": _("heals over time when drunk"),
    "wounding": _("physical damage cuts healing"),
    "thorns": _("hurts attackers and cuts their healing"),
}


def effect_label(effect: str) -> str:
    return str(_EFFECTS.get(effect, effect.replace("_", " ")))


def spoken(key: str) -> str | None:
    """From the phrase book of the active language."""
    language = get_language()
    words = book(language if language in LANGUAGES else "en")
    return words.say(key) if key in words else None


def amount_label(name: str, skill: str = "") -> str:
    """A champion's phrase book can name a number of `skill` that the common names do not cover."""
    if name in _AMOUNTS:
        return str(_AMOUNTS[name][0])
    if own := spoken(f"{skill.replace('.', '.skills.')}.rows.{name}.label"):
        return own
    stem, _bar, suffix = name.rpartition("_")
    if stem and suffix in _SUFFIXES:
        return str(_SUFFIXES[suffix][0]) % {"what": amount_label(stem, skill)}
    prefix, _bar, stem = name.partition("_")
    if stem and prefix in _PREFIXES:
        return str(_PREFIXES[prefix]) % {"what": amount_label(stem, skill)}
    return name.replace("_", " ")


def amount_unit(name: str) -> Unit:
    for known in (name, name.rpartition("_")[2]):
        if found := _AMOUNTS.get(known) or _SUFFIXES.get(known):
            return found[1]
    return ""
