"""Solving a turn: the payoff matrix, its equilibrium, and looking further."""
