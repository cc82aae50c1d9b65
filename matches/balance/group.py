"""The group that can do all of balance, and nothing else."""

DESIGNERS = "balance designer"
