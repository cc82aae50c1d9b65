"""Ratings, the ladder and profiles."""
