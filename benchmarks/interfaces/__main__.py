"""How long everything but pages and live turns takes, once at a usual size and once at ten times that."""

import json
from argparse import ArgumentParser
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from benchmarks.interfaces.measuring import measure

SCALES = (1, 10)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true", help="print one JSON line")
    given = parser.parse_args()
    # A process for each size, since Django can be set up only once.
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        sizes = [pool.submit(measure, scale).result() for scale in SCALES]
    rows = list(zip(*sizes, strict=True))
    if given.json:
        found = {
            row[0][0]: [{"size": size, "value": round(value, 2)} for _, size, value in row] for row in rows
        }
        print(json.dumps(found))
        return
    for row in rows:
        print(f"{row[0][0]:32}", *(f"{value:8.2f} {size:16}" for _, size, value in row))


if __name__ == "__main__":
    main()
