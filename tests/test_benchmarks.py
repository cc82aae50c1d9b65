import subprocess
import sys

from benchmarks.__main__ import find_benchmarks
from benchmarks.harness.server import ROOT

# One process for all, since each would take a second to start.
ASK_EACH = """
import runpy, sys
for name in sys.argv[1:]:
    sys.argv[1:] = ["--help"]
    try:
        runpy.run_module(f"benchmarks.{name}", run_name="__main__")
    except SystemExit as stop:
        assert not stop.code, name
"""


def test_every_benchmark_imports_and_explains_itself():
    names = list(find_benchmarks())
    assert {"live", "faults", "clicks"} <= set(names)
    printed = subprocess.check_output([sys.executable, "-c", ASK_EACH, *names], cwd=ROOT, text=True)
    assert printed.count("usage: ") == len(names)
