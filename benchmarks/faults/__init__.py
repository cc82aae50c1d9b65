"""The fault run: matches are played while servers are killed, and then held against the database."""
