"""The how-to-play page. Its tables are played out by the engine, and its numbers are the patch's."""
