"""What can be wrong with a stage, as data for the admin to put into words."""

from typing import Literal

from msgspec import Struct

# Beside each code are its facts. `kind` and `other` are kinds of condition.
Code = Literal[
    "unknown_kind",  # kind
    "unknown_action",  # action, known (comma-separated): not an attack of the champion, spells or items
    "unknown_bot",  # bot, reason (the rules' English)
    "unknown_choice",  # choice: in the menu, the script, a habit or a seal
    "missing_amount",  # kind (a handicap's, if the field is "handicap")
    "needless_amount",  # kind (likewise)
    "amount_too_large",  # kind (likewise), most
    "missing_action",  # kind (likewise: a seal without a part)
    "needless_action",  # kind (likewise)
    "restraint_as_goal",  # kind
    "duplicate",  # kind
    "exclusive_pair",  # kind, other
    "bad_scenario",  # reason (the rules' English)
    "finished_position",  # no facts
    "player_at_base",  # no facts
    "searching_bot",  # bot
    "spell_missing",  # kind, spell
    "sealed",  # kind, part: the handicap takes away every way to do it
    "off_menu",  # kind: the menu leaves no way to do it
    "on_cooldown",  # kind, ready (the stage's turn on which it is back), turns
    "skill_out_of_reach",  # action, turns: it cannot be learned in time
    "tower_out_of_reach",  # kind, needed, most (damage), turns
    "too_few_minions",  # kind, needed, most (last hits), turns
    "too_few_turns",  # kind, needed (turns), turns
    "already_broken",  # kind, amount, health (percent, at the start)
    "star_cannot_fail",  # kind
    "hard_pair",  # kind, other. Only a caution.
    "hard_loadout",  # kind, trait (a `Trait`'s kind), name (its name). Only a caution.
]


class Fault(Struct, frozen=True):
    """`field` is "goal", "stars.0", "stars.1", "handicap", "scenario", "opponent", "menu" or "turn_limit"."""

    field: str
    code: Code
    facts: dict[str, str | int] = {}
