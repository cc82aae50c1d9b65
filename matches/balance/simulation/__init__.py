"""Bots playing under the draft and under the live patch, in the background."""
