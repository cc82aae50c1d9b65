#!/usr/bin/env python
"""Django's command line, installed as `iblol`."""

import os
import sys


def main() -> None:
    # Bot workers re-import this module, and should not pay for Django.
    from config.command_line import run  # noqa: PLC0415

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    run(sys.argv)


if __name__ == "__main__":
    main()
