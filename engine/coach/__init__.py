"""Judging a finished match. `analysis` needs the solver's libraries, so only a worker imports it."""

from engine.coach.decisions import Cue, Kind, is_free, situations
from engine.coach.habits import LEAST_MATCHES, Decision, Flaw, Habit, costliest_habits
from engine.coach.moments import concluded, costliest_fault, key_moments, retries
from engine.coach.retracing import retrace, scenario_of
from engine.coach.retrying import Retry, other_turn, retry
from engine.coach.review import (
    ERRORS,
    Fault,
    Merit,
    Progress,
    Reason,
    Remedy,
    RemedyKind,
    SideReview,
    Step,
    TurnReview,
    accuracy,
)
