"""Matches as they are played: sockets, and the bots behind them."""
