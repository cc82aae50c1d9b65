"""The rules, one file for each phase of a turn. Nothing here names a champion, item or spell."""
