"""What a designer calls things that the engine knows by id, and the units of abilities' numbers."""

from django.utils.functional import Promise
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from matches.balance.tables.fields import Unit
from matches.story.book import LANGUAGES, book

_AMOUNTS: dict[str, tuple[Promise, Unit]] = {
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
    "dashes": (_("number of dashes"), ""),
    "spins": (_("number of spins"), ""),
    "runner_spins": (_("spins that hit a runner"), ""),
    "runner_share": (_("damage to a runner"), "share"),
    "gate_share": (_("extra damage through the gate"), "share"),
    "shot_damage": (_("damage of the shot"), ""),
    "tornado_damage": (_("extra damage with the tornado"), ""),
    "mana": (_("mana restored"), ""),
    "speed": (_("movement speed bonus"), ""),
    "might": (_("Noxian Might's attack damage"), ""),
    "resist": (_("armour and magic resist for a last hit"), ""),
    "max_resist": (_("most armour and magic resist gained"), ""),
    "splash_damage": (_("splash damage"), ""),
    "splash_range": (_("splash range"), "distance"),
    "throw_distance": (_("throwing distance"), "distance"),
    "max_stun_distance": (_("distance for the longest stun"), "distance"),
    "charm_seconds": (_("charm duration"), "seconds"),
    "airborne_seconds": (_("time in the air"), "seconds"),
    "wall_seconds": (_("wall duration"), "seconds"),
    "penetration_seconds": (_("armour penetration duration"), "seconds"),
    "minion_share": (_("damage to minions"), "share"),
    "silence_seconds": (_("silence duration"), "seconds"),
    "might_seconds": (_("Noxian Might's duration"), "seconds"),
    "quiet_seconds": (_("time unhurt before it starts"), "seconds"),
    "shadow_seconds": (_("shadow duration"), "seconds"),
    "shred_seconds": (_("armour shred duration"), "seconds"),
    "stack_seconds": (_("stack duration"), "seconds"),
    "base_attack_share": (_("extra damage, of base AD"), "share"),
    "below_share": (_("works below this health"), "share"),
    "bonus_share": (_("extra damage dealt"), "share"),
    "exposure_share": (_("extra damage taken"), "share"),
    "least_distance": (_("works from this distance"), "distance"),
    "own_health_share": (_("damage, of the holder's maximum health"), "share"),
    "refund_seconds": (_("cooldown refunded"), "seconds"),
    "shield_share": (_("shield, of maximum health"), "share"),
    "damage_share": (_("extra damage on attacks, of AD"), "share"),
    "guard_share": (_("damage reduction"), "share"),
    "handle_share": (_("damage of the handle"), "share"),
    "heal_share": (_("healing, of missing health"), "share"),
    "later_flames_share": (_("damage of the later flames"), "share"),
    "mana_share": (_("mana or energy restored"), "share"),
    "max_health_share": (_("damage, of the target's maximum health"), "share"),
    "missing_health_share": (_("share of missing health"), "share"),
    "penetration_share": (_("armour penetration"), "share"),
    "pierced_share": (_("damage after piercing"), "share"),
    "regen_share": (_("maximum health regained in 5 s"), "share"),
    "shred_share": (_("armour shred"), "share"),
    "speed_share": (_("movement speed bonus"), "share"),
    "stack_share": (_("extra damage for each stack"), "share"),
    "stored_share": (_("stored damage dealt again"), "share"),
    "tenacity_share": (_("tenacity"), "share"),
    "weaken_share": (_("cut in damage dealt"), "share"),
}
# Any other name is read as a stem with one of these ends: `stun_seconds`, `first_energy`.
_SUFFIXES: dict[str, tuple[Promise, Unit]] = {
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
    "second_wind": _("heals after being hurt"),
    "rage": _("auto attacks give movement speed"),
    "spellblade": _("a skill empowers the next attack"),
    "cleave": _("attacks splash, with an area active"),
    "lifeline": _("a shield when magic damage leaves little health"),
    "enlighten": _("restores mana on levelling up"),
    "harvest": _("last hits heal and add damage"),
    "ambush": _("a hit from hiding hurts more and slows"),
    "bulwark": _("a shield after some turns unhurt"),
    "patience": _("turns without a hit charge the next one"),
    "longshot": _("hits from afar hurt more"),
    "overload": _("a skill raises damage dealt and taken"),
    "harpoon": _("every few attacks, one hurts more"),
    "refund": _("a skill that hits shortens cooldowns"),
    "last_stand": _("a shield and more damage at low health"),
    "torment": _("skills burn"),
    "second_hit": _("a turn's second hit hurts more and shields"),
    "carve": _("physical hits shred armour"),
    "momentum": _("each turn with a hit adds damage"),
    "colossus": _("an attack hurts by the holder's health, and heals"),
}


def effect_label(effect: str) -> str:
    return str(_EFFECTS.get(effect, effect.replace("_", " ")))


def phrase(key: str) -> str | None:
    language = get_language()
    words = book(language if language in LANGUAGES else "en")
    return words.say(key) if key in words else None


def amount_label(name: str, skill: str = "") -> str:
    """A champion's phrase book can name a number of `skill` that the common names do not cover."""
    if name in _AMOUNTS:
        return str(_AMOUNTS[name][0])
    if own := phrase(f"{skill.replace('.', '.skills.')}.rows.{name}.label"):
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
