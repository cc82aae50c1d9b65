"""Numbered patches: publishing, rolling back, upgrades, and the public notes."""
