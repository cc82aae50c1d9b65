"""A match as it is played: its sockets, and the bots behind them."""
