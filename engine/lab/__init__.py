"""Experiments with many bot matches: fitting the evaluation, and measuring the game's health."""
