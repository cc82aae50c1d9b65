"""What this process measures as it works. /metrics shows it."""

from prometheus_client import Gauge, Histogram

TURN_SECONDS = Histogram(
    "iblol_turn_seconds",
    "From receiving a choice that resolves a turn to having answered it.",
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5),
)
BOT_QUEUE = Gauge("iblol_bot_queue", "Searching bots that are thinking, or waiting for a worker.")
BOT_SECONDS = Histogram(
    "iblol_bot_seconds",
    "How long a searching bot took to decide, with its wait for a worker.",
    buckets=(0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30),
)
