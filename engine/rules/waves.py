"""Waves leaving their towers, walking, meeting and merging."""

from functools import lru_cache
from math import floor

from engine.model.lane import ENEMY_TOWER, OWN_TOWER, WIDTH
from engine.model.patch import Patch
from engine.model.state import Wave, Waves
from engine.model.units import fixed


@lru_cache(maxsize=32)
def fresh_wave(patch: Patch, head: float) -> Wave:
    melee, caster = patch.waves.melee, patch.waves.caster
    health = (fixed(melee.hp),) * melee.per_wave + (fixed(caster.hp),) * caster.per_wave
    return Wave(float(head), melee.per_wave, health)


def siege_line(patch: Patch) -> int:
    return ENEMY_TOWER[0] - patch.waves.siege_cells


def march(patch: Patch, turn: int, own: Waves, enemy: Waves) -> Waves:
    """One side's waves after this turn's walk. A new wave stands at the tower until the next."""
    numbers = patch.waves
    if own and not (len(own) == 1 and enemy and own[0].head + enemy[0].head == WIDTH):
        marched = [Wave(_leading_head(patch, own[0], enemy), own[0].melee, own[0].hp)]
        for wave in own[1:]:
            head, ahead = wave.head + numbers.cells_per_turn, marched[-1]
            if head < ahead.head:
                marched.append(Wave(head, wave.melee, wave.hp))
            else:
                health = ahead.hp[: ahead.melee] + wave.hp[: wave.melee] + ahead.hp[ahead.melee :]
                marched[-1] = Wave(ahead.head, ahead.melee + wave.melee, health + wave.hp[wave.melee :])
        own = tuple(marched)
    if turn >= numbers.first_turn and (turn - numbers.first_turn) % numbers.every_turns == 0:
        return (*own, fresh_wave(patch, OWN_TOWER[0]))
    return own


def _leading_head(patch: Patch, wave: Wave, enemy: Waves) -> float:
    if enemy and wave.head + enemy[0].head == WIDTH:
        return wave.head
    # A walking wave is on a whole cell, so that the next front is on a half cell at worst.
    head, pace = floor(wave.head), patch.waves.cells_per_turn
    if enemy:
        return head + min((WIDTH - head - floor(enemy[0].head)) / 2, float(pace))
    return float(max(min(head + pace, siege_line(patch)), head))
