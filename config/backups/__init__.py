"""Backing up a running site, and restoring a stopped one."""
