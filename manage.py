#!/usr/bin/env python
"""Django's command line, installed as `iblol`."""

import os
import sys


def main() -> None:
    # Bot workers re-import this module, and should not pay for Django.
    from django.core.management import execute_from_command_line  # noqa: PLC0415

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    execute_from_command_line(sys.argv)


if __name__ == "__main__":
    main()
