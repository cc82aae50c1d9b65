"""Judging a finished match. `analysis` needs the solver's libraries, so only a worker imports it."""

from engine.coach.retracing import scenario_of
from engine.coach.review import SideReview, Step, TurnReview, accuracy, key_moments
