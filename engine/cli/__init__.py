"""`python -m engine`: scenarios and bot duels from the command line."""
