"""The balance admin: a draft in tables, its checks and simulations, and the published patches."""
