"""Measurements against the real server, on loopback. docs/performance.md has the figures."""
