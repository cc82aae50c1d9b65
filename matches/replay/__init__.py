"""Watching a finished match again, from its stored turns alone."""
