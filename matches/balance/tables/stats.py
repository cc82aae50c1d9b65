"""The engine's stats, as a designer calls them."""

from django.utils.translation import gettext_lazy as _

STATS = {
    "max_hp": _("health"),
    "hp_regen": _("health regeneration in 5 s"),
    "max_energy": _("energy or mana"),
    "energy_regen": _("energy or mana regeneration in 5 s"),
    "attack_damage": _("attack damage"),
    "ability_power": _("ability power"),
    "armor": _("armour"),
    "magic_resist": _("magic resist"),
    "bonus_attack_speed": _("bonus attack speed"),
    "move_speed": _("movement speed"),
    "life_steal": _("life steal"),
    "spell_vamp": _("spell vamp"),
    "haste": _("ability haste"),
    "lethality": _("lethality"),
    "slow": _("slow on oneself"),
    "wounds": _("healing cut on oneself"),
}
SHARES = frozenset({"bonus_attack_speed", "life_steal", "spell_vamp", "slow", "wounds"})
# A champion cannot have these as stats of his own.
PASSING = frozenset({"slow", "wounds"})
