"""How one number of a calculation came about, written out as sums."""

from math import isclose

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from engine.lab import Line, Term, total
from matches.balance.tables.stats import STATS
from matches.balance.tables.words import amount_label, amount_unit
from matches.story.tips import SHARES

TERMS = {
    "base": _("base"),
    "by_level": _("by level"),
    "attack_damage": _("AD"),
    "bonus_attack_damage": _("bonus AD"),
    "ability_power": _("AP"),
    "minion_damage": STATS["minion_damage"],
}
BUFF_STATS = STATS | {
    "shield": _("shield"),
    "burn": _("damage each turn"),
    "bleed": _("damage each turn"),
    "slow": _("slow"),
    "wounds": _("healing cut"),
}


def number(value: float) -> str:
    return f"{value:,.2f}".rstrip("0").rstrip(".")


def percent(share: float) -> str:
    return f"{number(100 * share)}%"


def arithmetic(line: Line) -> list[str]:
    if buff := line.buff:
        assert buff.stat
        if buff.mode == "multiply":
            return [f"{BUFF_STATS[buff.stat]} {'+' if line.raw > 1 else ''}{percent(line.raw - 1)}"]
        value = percent(line.raw) if buff.stat in SHARES else _sum(line.terms, line.raw)
        return [f"{BUFF_STATS[buff.stat]} {value}"]
    built = total(line.terms)
    sums = [_sum(line.terms, built or line.raw)]
    factors = ", ".join(
        f"{amount_label(name)} {percent(value) if amount_unit(name) == 'share' else number(value)}"
        for name, value in line.factors.items()
    )
    if factors and not built:
        sums = [f"{number(line.raw)} ({factors})"]
    elif built and not isclose(built, line.raw):
        why = factors or gettext("the skill’s own rule")
        sums.append(f"× {line.raw / built:.3f} ({why}) = {number(line.raw)}")
    if line.capped:
        sums.append(gettext("%(health)s was all the health that it had.") % {"health": number(line.dealt)})
    elif line.damage_type and line.raw and (line.resistance is not None or abs(line.dealt - line.raw) > 0.01):
        sums.append(f"× {line.dealt / line.raw:.3f}{_defences(line)} = {number(line.dealt)}")
    return sums


def _defences(line: Line) -> str:
    if line.resistance is None:
        return ""
    facts = [
        f"{STATS['armor' if line.damage_type == 'physical' else 'magic_resist']} {number(line.resistance)}"
    ]
    for stat, value in line.modifiers.items():
        facts.append(f"{STATS[stat]} {percent(value) if stat in SHARES else number(value)}")
    if line.share != 1:
        facts.append(gettext("%(share)s%% without minions") % {"share": number(100 * line.share)})
    return f" ({', '.join(facts)})"


def _sum(terms: tuple[Term, ...], value: float) -> str:
    parts = []
    for term in terms:
        label = TERMS.get(term.field, term.field)
        if term.ratio is None:
            parts.append(f"{label} {number(term.value)}")
        else:
            parts.append(f"{number(100 * term.ratio)}% × {label} {number(term.value / term.ratio)}")
    if len(terms) == 1 and terms[0].ratio in {None, 1}:
        return parts[0]
    return f"{' + '.join(parts)} = {number(value)}" if parts else number(value)
