"""How people find each other: rooms, the lobby and quick pairing."""
