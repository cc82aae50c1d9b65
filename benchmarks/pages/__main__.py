"""How long every page and API read takes over HTTP with 100,000 matches and 20,000 accounts stored.

It fails if a URL pattern or a read of the API has no address here.
"""

import json
import sys
import tempfile
from argparse import ArgumentParser, Namespace
from pathlib import Path
from urllib.parse import unquote

from benchmarks.figures import percentile
from benchmarks.harness.database import use_data_in
from benchmarks.harness.server import Server
from benchmarks.harness.visitor import Visitor

TARGET_MS, AIM_MS = 50, 20


def run(folder: Path, given: Namespace) -> int:
    use_data_in(folder)
    from benchmarks.pages import addresses, api, stock, timing  # noqa: PLC0415

    stored, timings = stock.stored(given.matches), []
    with Server(folder, env={"IBLOL_RATE_LIMIT_SCALE": "1000"}) as server:
        stock.wait_for_background_work(server)
        if not given.json:
            print(f"{'median ms (95%)':>22} fastest   first  CPU  page")
        for each in timing.time_pages(server, stored, given.repeats, given.only):
            timings.append(each)
            if not given.json:
                print(each, flush=True)
        document = json.loads(Visitor(server).get("/api/v1/openapi.json").body)
    pages, reads = (
        [each.address for each in timings if (each.group == "API") == is_api] for is_api in (False, True)
    )
    missing = [] if given.only else addresses.uncovered(pages) + api.uncovered(document, reads)
    medians = [each.median for each in timings]
    summary = {
        "pages": len(timings),
        "median_ms": round(percentile(medians, 0.5), 1) if medians else None,
        "within_aim": sum(each <= AIM_MS for each in medians),
        "over_target": {
            f"{each.group}: {unquote(each.address)}": round(each.median, 1)
            for each in timings
            if each.median > TARGET_MS
        },
        "uncovered": missing,
    }
    if given.json:
        summary["ms"] = {f"{each.group}: {unquote(each.address)}": round(each.median, 1) for each in timings}
    print(json.dumps(summary, ensure_ascii=False, indent=None if given.json else 2))
    return 1 if missing else 0


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=100_000)
    parser.add_argument("--repeats", type=int, default=9)
    parser.add_argument("--only", default="", metavar="TEXT", help="only the pages whose line has this text")
    parser.add_argument(
        "--keep", type=Path, metavar="FOLDER", help="store the archive here, and use it again"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON line")
    given = parser.parse_args()
    if given.keep and (given.keep / "db.sqlite3").exists() and not (given.keep / "stock.json").exists():
        parser.error(f"{given.keep} holds a database that this benchmark did not finish making")
    with tempfile.TemporaryDirectory(prefix="iblol-pages-") as folder:
        return run((given.keep or Path(folder)).resolve(), given)


if __name__ == "__main__":
    sys.exit(main())
