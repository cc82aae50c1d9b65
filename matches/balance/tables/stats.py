"""The engine's stats, as a designer calls them."""

from django.utils.translation import gettext_lazy as _

STATS = {
    "max_hp": _("health"),
    "hp_regen": _("health regeneration in 5 s"),
    "max_energy": _("energy"),
    "energy_regen": _("energy regeneration in 5 s"),
    "max_mana": _("mana"),
    "mana_regen": _("mana regeneration in 5 s"),
    "attack_damage": _("attack damage"),
    "ability_power": _("ability power"),
    "armor": _("armour"),
    "magic_resist": _("magic resist"),
    "bonus_attack_speed": _("bonus attack speed"),
    "move_speed": _("movement speed"),
    "life_steal": _("life steal"),
    "spell_vamp": _("spell vamp"),
    "haste": _("ability haste"),
    "spell_haste": _("summoner spell haste"),
    "lethality": _("lethality"),
    "armor_penetration": _("armour penetration"),
    "tenacity": _("tenacity"),
    "damage_dealt": _("extra damage dealt"),
    "damage_taken": _("extra damage taken"),
    "attack_guard": _("damage blocked from auto attacks"),
    "minion_damage": _("extra attack damage to minions"),
    "slow": _("slow on oneself"),
    "wounds": _("healing cut on oneself"),
}
# Only buffs give these stats. They cannot be a champion's base stats.
BUFF_ONLY = frozenset({"slow", "wounds"})
