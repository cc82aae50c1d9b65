"""The fault run: matches are played while servers are killed, and then checked against the database."""
