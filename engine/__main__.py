import os
import sys
from argparse import ArgumentParser, ArgumentTypeError
from typing import NoReturn

from engine.cli.duel import duel
from engine.cli.play import play
from engine.model.errors import RuleError


class _OneLineErrors(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"error: {' '.join(message.splitlines())}\n")


def _at_least_one(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"{text!r} is not a whole number of at least 1")
    return int(text)


def _parser() -> ArgumentParser:
    parser = _OneLineErrors(prog="python -m engine", description="The lane duel's rules, without the site.")
    commands = parser.add_subparsers(dest="command", required=True)

    playing = commands.add_parser("play", help="play a scenario file")
    playing.add_argument("file", help="a JSON scenario, or - for standard input")
    playing.add_argument("--json", action="store_true", help="print one JSON line for each turn")

    duelling = commands.add_parser("duel", help="play bots against each other")
    bots = "easy, normal, hard, random or habit:A,B,...; add @champion to pick one"
    duelling.add_argument("--blue", default="normal", help=bots)
    duelling.add_argument("--red", default="normal", help=bots)
    duelling.add_argument("--games", type=_at_least_one, default=100)
    duelling.add_argument("--seed", type=int, default=1)
    duelling.add_argument("--format", help="standard (the default) or quick")
    duelling.add_argument("--json", action="store_true", help="print one JSON line")
    return parser


def main(arguments: list[str]) -> None:
    parser = _parser()
    given = parser.parse_args(arguments)
    try:
        if given.command == "play":
            for line in play(given.file, as_json=given.json):
                print(line, flush=True)
        else:
            print(
                duel(
                    given.blue,
                    given.red,
                    games=given.games,
                    seed=given.seed,
                    game_format=given.format,
                    as_json=given.json,
                ),
                flush=True,
            )
    except RuleError as error:
        parser.error(str(error))
    except OSError as error:
        # Python flushes once more on exit, which would fail in the same way.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            parser.error(f"cannot write the output: {error.strerror}")
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main(sys.argv[1:])
