"""The daily puzzle on the site."""
