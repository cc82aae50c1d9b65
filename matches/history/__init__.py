"""Lists of finished matches, one's own and everybody's, with their filters."""
