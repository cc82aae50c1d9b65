"""The balance admin: a draft in tables, its checks and trials, and the published patches."""
