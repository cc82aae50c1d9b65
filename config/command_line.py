"""Django's command line, with help and errors meant for whoever hosts the site."""

import io
import sys
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import DatabaseError

from config import __version__
from config.unavailable import cause_of

_OVERVIEW = """\
ib-lol talk {version}: a one-on-one League lane duel, told as interactive fiction.

usage: {program} COMMAND [options]

  serve                     run the site at http://127.0.0.1:8000/ (--port, --host)
  createsuperuser           make an admin, who signs in at /admin/
  changepassword NICKNAME   set a player's password
  token NICKNAME            make a token for the API; --new-bot first makes a bot account
  backup FILE.zip           save the whole site, even while it runs
  restore FILE.zip          put a backup in its place, while it is stopped
  balance ACTION            check, export, import or publish the balance draft
  challenges verify         check that every stage and the coming puzzles can be won

`{program} COMMAND --help` explains one, and `{program} help --commands` also lists Django's own.
Data is kept in IBLOL_DATA_DIR, by default your user data folder."""


def run(argv: list[str]) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Not every console can show every name.
    program = Path(argv[0]).name
    match argv[1:]:
        case [] | ["help" | "--help" | "-h"]:
            print(_OVERVIEW.format(program=program, version=__version__))
        case ["version" | "--version"]:
            print(f"ib-lol talk {__version__}")
        case _:
            if argv[1] == "serve":
                from config.server import event_loop  # noqa: PLC0415 (other commands need no Twisted)

                event_loop.install()
            try:
                execute_from_command_line(argv)
            except (ImproperlyConfigured, DatabaseError) as error:
                if "--traceback" in argv:
                    raise
                sys.exit(_explained(error, program))


def _explained(error: Exception, program: str) -> str:
    if isinstance(error, ImproperlyConfigured):
        return str(error)
    advice = {
        "disk": "Free some space on its disk, and check that it can be written to.",
        "locked": "Another program is writing to it. Try again when that has finished.",
        "down": f"Check IBLOL_DATA_DIR and DATABASE_URL. `{program} serve` sets up a new site.",
    }
    return f"Cannot use the database: {error}\n{advice[cause_of(error)]}"
