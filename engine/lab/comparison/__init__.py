"""Two patches, played with the same seeds: what differs, and what is only noise."""
