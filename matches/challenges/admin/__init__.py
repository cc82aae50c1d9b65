"""Writing stages in the Django admin."""

from matches.challenges.admin import stages

__all__ = ["stages"]
