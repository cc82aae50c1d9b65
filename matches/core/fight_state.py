"""What a match that is a fight of a climb also holds."""

from typing import Literal

import msgspec
from msgspec import Struct

from engine.challenges import Handicap
from matches.core.compression import plain

Sequel = Literal["promoted", "life_lost", "won", "lost"]
_AUTOMATIC = ("CS_SAFE", "WAIT", "BUSH_OUT", "RECALL")


class FightState(Struct, frozen=True, omit_defaults=True):
    """`rank` and `opponent` are names by language. `lives` are the run's: before the fight, then after it.

    `sequel` is set when the fight ends, and says what became of the run, unless nothing did.
    """

    rank: dict[str, str]
    opponent: dict[str, str]
    lives: int
    is_boss: bool = False
    handicap: Handicap | None = None
    sequel: Sequel | None = None

    @property
    def has_ended_run(self) -> bool:
        return self.sequel in {"won", "lost"}

    @property
    def seals_choices(self) -> bool:
        return self.handicap is not None and self.handicap.kind == "sealed"

    @property
    def seals_farming(self) -> bool:
        return self.handicap is not None and any(map(self.handicap.forbids, _AUTOMATIC))

    def allowed(self, choices: list[str]) -> list[str]:
        """Those of the player's choices that the handicap leaves, and never none."""
        if not self.handicap:
            return choices
        return [choice for choice in choices if not self.handicap.forbids(choice)] or choices[:1]


class _Play(Struct):
    fight: FightState | None = None


def fight_in(play: bytes | memoryview) -> FightState | None:
    """Reads nothing else of a stored `MatchState`, whose shape may have changed since."""
    return msgspec.json.decode(plain(play), type=_Play).fight
