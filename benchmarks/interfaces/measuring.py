import tempfile
from pathlib import Path

from benchmarks.harness.database import use_data_in
from benchmarks.harness.server import Server
from benchmarks.interfaces.commands import engine_commands
from benchmarks.interfaces.timing import Figure, seconds


def measure(scale: int) -> list[Figure]:
    with tempfile.TemporaryDirectory(prefix="iblol-interfaces-") as name:
        folder = Path(name)
        server = Server(folder)
        fresh = seconds(server.start)
        server.kill()
        use_data_in(folder)
        from benchmarks.interfaces.site import site_figures  # noqa: PLC0415

        return [
            ("start-up, fresh folder, s", "", fresh),
            *site_figures(folder, scale),
            *engine_commands(folder, scale),
        ]
