"""Runs the named benchmark with its own arguments, or a short set of them."""

import ast
import subprocess
import sys
from argparse import REMAINDER, ArgumentParser, RawDescriptionHelpFormatter
from pathlib import Path

from benchmarks.harness.browser import find_chromium

_FOLDER = Path(__file__).parent
_SHORT_SET = [
    "reviews --turns 50 --matches 1",
    "live --players 50 --warm-up-seconds 5 --seconds 10",
    "clicks --clicks 30",
    "faults --kills 7 --outage 0 --parties 1",
]


def find_benchmarks() -> dict[str, str]:
    """The source of each that can be run, by its name."""
    paths = {path.stem: path for path in _FOLDER.glob("[!_]*.py")}
    paths |= {path.parent.name: path for path in _FOLDER.glob("*/__main__.py")}
    sources = {name: paths[name].read_text(encoding="utf-8") for name in sorted(paths)}
    return {name: source for name, source in sources.items() if '__name__ == "__main__"' in source}


def _summary(name: str, source: str) -> str:
    package = _FOLDER / name / "__init__.py"
    described = (package.is_file() and package.read_text(encoding="utf-8")) or source
    return (ast.get_docstring(ast.parse(described)) or "").partition("\n")[0]


def _run(name: str, arguments: list[str], source: str) -> int:
    python = [sys.executable, "-m"]
    lacks_browser = "benchmarks.harness.browser" in source and not find_chromium()
    # Playwright launches its own when it is given none, and downloads it only once.
    if lacks_browser and subprocess.call([*python, "playwright", "install", "--only-shell", "chromium"]):
        print(f"{name} needs Chromium: install it, or name it in IBLOL_CHROMIUM.", file=sys.stderr)
        return 1
    return subprocess.call([*python, f"benchmarks.{name}", *arguments], cwd=_FOLDER.parent)


def main() -> int:
    benchmarks = find_benchmarks()
    parser = ArgumentParser(
        prog="python -m benchmarks",
        description=__doc__,
        epilog="\n".join(f"{name:14}{_summary(name, source)}" for name, source in benchmarks.items()),
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("name", nargs="?", choices=benchmarks, metavar="name", help="one of those below")
    parser.add_argument("arguments", nargs=REMAINDER, help="--help lists them")
    given = parser.parse_args()
    if given.name:
        return _run(given.name, given.arguments, benchmarks[given.name])
    failed = []
    for line in _SHORT_SET:
        print(f"\n== {line}", flush=True)
        name, *arguments = line.split()
        if _run(name, arguments, benchmarks[name]):
            failed.append(name)
    if failed:
        print(f"Failed: {', '.join(failed)}", file=sys.stderr)
    return int(bool(failed))


if __name__ == "__main__":
    sys.exit(main())
