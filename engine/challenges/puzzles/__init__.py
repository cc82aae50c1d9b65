"""The daily puzzle: a position that blue wins within two turns, whatever red does."""

from engine.challenges.puzzles.generating import NoPuzzleError, generate
from engine.challenges.puzzles.puzzle import Puzzle, defence, solution
from engine.challenges.puzzles.verifying import faults
