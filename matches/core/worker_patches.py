"""Patches for worker processes, which get them as JSON because they import no Django."""

from functools import lru_cache

import engine

load_patch = lru_cache(maxsize=8)(engine.load_patch)
