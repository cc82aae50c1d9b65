"""Seeing inside a match: the overlay for staff, and a turn as a scenario."""
