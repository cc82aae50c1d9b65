"""Balance data as the site stores it."""
