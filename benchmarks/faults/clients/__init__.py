"""Clients that play, come back after a drop, and write down what they were told."""
