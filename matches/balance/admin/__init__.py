"""Editing the draft in the Django admin."""

from matches.balance.admin import tables

__all__ = ["tables"]
