"""Why data does not load, in English, for logs and the engine's own command line."""

from engine.checks.findings import Finding

_WORDS = {
    "unknown_field": "unknown field",
    "unknown_stat": "{name!r} is not a stat",
    "wrong_length": "{count} values instead of {wanted}",
    "not_above": "must be above {least}",
    "too_small": "must be at least {least}",
    "too_large": "must be at most {most}",
    "no_behaviour": "{name!r} has no behaviour",
    "unknown_item": "{name!r} is not an item",
    "unknown_spell": "{name!r} is not a spell",
    "unknown_champion": "{name!r} is not a champion",
    "unknown_format": "{name!r} is not a format",
    "unknown_rarity": "{name!r} is not a rarity",
    "unknown_effect": "{name!r} is not an effect",
    "needed": "{name!r} is missing",
    "no_such_level": "there is no level {level}",
    "empty_wave": "a wave needs at least one minion",
    "too_few_spells": "{slots} slots for {count} spells",
    "spells_do_not_fit": "pick {slots} different spells",
    "items_do_not_fit": "more than {slots} slots",
    "over_carry_limit": "too many of one item, {name!r}",
    "ranks_differ": "{count} values for {ranks} ranks",
    "not_rising": "{value:g} must be greater than the {earlier:g} before it",
}


def complaint(finding: Finding) -> str:
    words = _WORDS.get(finding.code, finding.code.replace("_", " ")).format_map(finding.values)
    return f"{finding.dotted_place or 'the data'}: {words}"
