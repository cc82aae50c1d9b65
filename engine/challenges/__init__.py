"""Stages: positions with a goal, for the tutorial, the challenges and the daily puzzle."""

from engine.challenges.checks import cautions
from engine.challenges.checks import faults as stage_faults
from engine.challenges.conditions import KINDS, Condition, Standing
from engine.challenges.course import Entry, Words, shipped_course, shipped_lines
from engine.challenges.faults import Fault
from engine.challenges.handicaps import Handicap
from engine.challenges.matrix import Trait, between, traits, with_loadout
from engine.challenges.progress import Progress
from engine.challenges.proofs import Proof, changed_line, check, free_stars, is_lost, prove
from engine.challenges.run import Line, Run, follow
from engine.challenges.stage import LONGEST, Opponent, Stage, Terms, Verdict
