"""Signed-in players on real sockets against the real server: `python -m benchmarks.live`."""
