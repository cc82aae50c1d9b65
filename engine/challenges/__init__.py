"""Stages: positions with a goal, for the tutorial, the challenges and the daily puzzle."""
