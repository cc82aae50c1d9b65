import json
import subprocess
import sys

from benchmarks.harness.server import ROOT


def test_a_tiny_load_run_plays_turns_and_prints_its_figures():
    options = "--players 4 --period-ms 200 --seconds 2 --warm-up-seconds 0 --spectators 2 --lobby 2 --json"
    line = subprocess.check_output([sys.executable, "-m", "benchmarks.live", *options.split()], cwd=ROOT)

    figures = json.loads(line)
    assert figures["errors"] == 0
    assert all(
        figures[name] > 0
        for name in ("cpu_ms_per_turn", "p50_ms", "p99_ms", "rss_mb", "bytes_per_player_turn")
    )
