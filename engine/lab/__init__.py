"""Experiments with many bot matches: fitting the evaluation, and measuring the game's health."""

from engine.lab.breakdown import Line, Term, total
from engine.lab.calculator import (
    NEXT_TURN,
    TOO_CLOSE,
    WITH_SHADOW,
    Calculation,
    calculate,
    moves_of,
)
from engine.lab.comparison.report import Depth, Figure, Report
from engine.lab.dummies import Build, MissingError, Question
from engine.lab.shares import Share
from engine.lab.targets import Target
