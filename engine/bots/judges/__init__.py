"""Estimates of who will win from a position."""
