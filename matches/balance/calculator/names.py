from django.utils.translation import get_language, gettext

from engine import Patch
from engine.lab import NEXT_TURN, TOO_CLOSE, WITH_SHADOW, moves_of
from engine.model import BASIC_ATTACK
from matches import story
from matches.balance.tables.words import phrase


class Names:
    """What things are called, in whichever patch has them. The last patch comes first."""

    def __init__(self, patches: list[Patch], champion: str) -> None:
        self.patches, self.champion, self.language = patches, champion, get_language()
        self.moves = {
            step: move
            for patch in patches
            if champion in patch.champions
            for step, move in moves_of(patch, champion).items()
        }

    def item(self, item: str) -> str:
        holders = (patch for patch in reversed(self.patches) if item in patch.items)
        return next((story.item_tip(self.language, patch, item).name for patch in holders), item)

    def step(self, step: str) -> str:
        """Steps that would have one name add their names from the match's menu."""
        name = self._plain_step(step)
        is_shared = any(other != step and self._plain_step(other) == name for other in self.moves)
        if not is_shared:
            return name
        move = self.moves[step]
        on_menu = phrase(f"{self.champion}.choices.{move.action.id}.name")
        return f"{name} ({on_menu})" if on_menu and on_menu not in name else name

    def _plain_step(self, step: str) -> str:
        if step == BASIC_ATTACK:
            return gettext("Auto attack")
        if step == NEXT_TURN:
            return gettext("End of the turn")
        move = self.moves[step]
        if move.source == "item":
            return self.item(move.slot)
        name = story.action_name(self.language, self.champion, move.action.id)
        if step.endswith(TOO_CLOSE):
            name = gettext("%(skill)s (inner range)") % {"skill": name}
        elif step.endswith(WITH_SHADOW):
            name = gettext("%(skill)s (with the shadow)") % {"skill": name}
        return f"{move.slot} {name}" if move.source == "skill" else name

    def source(self, source: str) -> str:
        """Name the item, buff or skill behind a trigger or damage over time."""
        if skill := phrase(f"{self.champion}.skills.{source}.name"):
            return f"{source} {skill}"
        tip = story.buff_tip(self.language, source)
        return tip.name if tip else self.item(source)
