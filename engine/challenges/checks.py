"""What is wrong with a stage, as far as that can be told without a search."""

from engine.challenges.faults import Code, Fault
from engine.challenges.stage import Stage
from engine.model.errors import RuleError
from engine.model.patch import Patch

__all__ = ["Code", "Fault", "cautions", "faults"]


def faults(stage: Stage, patch: Patch) -> list[Fault]:
    try:
        stage.position(patch)
    except RuleError as error:
        return [Fault("scenario", "bad_scenario", {"reason": str(error)})]
    return []


def cautions(stage: Stage, patch: Patch) -> list[Fault]:
    return []
