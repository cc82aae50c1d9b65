"""A turn or a result as a link whose preview is a picture of it."""
