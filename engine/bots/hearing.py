"""How far a bot believes an announcement, and what the rule-of-thumb bots do about one."""

from msgspec import Struct

from engine.bots.reading import Reading, first_offered
from engine.rules.calls import THREATS, Claim

# The honesty of a player who has announced nothing yet.
FIRST_HONESTY = 0.6
_TRUTH_GAINS = 0.35
_LIE_KEEPS = 0.5
_DISBELIEVED = 0.4
_BELIEVED = 0.9
_MOST_BELIEF = 0.9


class Heard(Struct, frozen=True):
    """An announcement, and the chance that the bot gives to its being meant."""

    claim: Claim
    belief: float


def honesty_after(honesty: float, *, was_true: bool) -> float:
    """Belief is lost faster than it is earned."""
    return round(honesty + _TRUTH_GAINS * (1 - honesty) if was_true else honesty * _LIE_KEEPS, 3)


def hear(claim: Claim, honesty: float) -> Heard | None:
    """Return None for a known liar's announcement, which changes nothing."""
    share = min((honesty - _DISBELIEVED) / (_BELIEVED - _DISBELIEVED), 1)
    return Heard(claim, _MOST_BELIEF * share) if share > 0 else None


def plain_answer(now: Reading, claim: Claim) -> str | None:
    """Sidestep a skillshot, back off from any other threat, and attack whoever minds the wave."""
    if claim in THREATS:
        moves = (each.move for each in now.foe.kit(now.view.patch).choices.values())
        is_shot = any(move and move.slot == claim and move.action.delivery == "skillshot" for move in moves)
        return first_offered(now.offered, "MV_DODGE" if is_shot else "RETREAT")
    if claim not in {"farm", "push"}:
        return None
    stances = {"CS_PUSH"} if claim == "push" else {"CS_SAFE", "WAIT"}
    attacks = [each for each in now.safe_attacks() if stances.isdisjoint(now.forecasts[each].loses_to)]
    return now.strongest(attacks) if attacks else None
