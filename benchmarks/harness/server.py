"""The real `serve` command, as a subprocess on loopback."""

import os
import re
import signal
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

ROOT = Path(__file__).resolve().parents[2]
MANAGE = (sys.executable, str(ROOT / "manage.py"))
PATIENCE_SECONDS = 90
# Whatever configures the developer's own site must not reach a test's.
OWN_SETTINGS = re.compile(
    r"IBLOL_.*|DJANGO_.*|(DATABASE|REDIS|EMAIL)_URL|SECRET_KEY|ALLOWED_HOSTS|CSRF_TRUSTED_ORIGINS"
    r"|(KAKAO|GOOGLE|DISCORD)_CLIENT_(ID|SECRET)"
)


def command_after(code: str) -> list[str]:
    """A server's `command` that first runs a line of Python."""
    in_checkout = f"import sys; sys.path.insert(0, {str(ROOT)!r})"
    return [sys.executable, "-c", f"{in_checkout}; {code}; import manage; manage.main()"]


class Server:
    """Takes a free port on its first start and keeps it, so clients can reconnect after a restart."""

    def __init__(
        self,
        data_dir: Path | str,
        *,
        env: dict[str, str] | None = None,
        host: str = "127.0.0.1",
        command: Sequence[str] = MANAGE,
    ) -> None:
        self.data_dir = Path(data_dir)
        self.data_dir.mkdir(parents=True, exist_ok=True)
        self.host = host
        self.port = 0
        self.command = command
        inherited = {name: value for name, value in os.environ.items() if not OWN_SETTINGS.fullmatch(name)}
        own = {"IBLOL_DATA_DIR": str(self.data_dir), "IBLOL_PUZZLES_ON_DEMAND": "1", "PYTHONUTF8": "1"}
        self.env = inherited | own | (env or {})
        self.process: subprocess.Popen[bytes] | None = None
        self._log_path = self.data_dir / f"server-{id(self)}.log"

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *_exception: object) -> None:
        self.stop()

    @property
    def url(self) -> str:
        return f"http://{self.host}:{self.port}"

    @property
    def socket_url(self) -> str:
        return f"ws://{self.host}:{self.port}"

    @property
    def log(self) -> str:
        """Everything printed since the last start."""
        return self._log_path.read_text(encoding="utf-8", errors="replace")

    def start(self) -> Self:
        with self._log_path.open("wb") as log:
            self.process = subprocess.Popen(
                [*self.command, "serve", "--host", self.host, "--port", str(self.port)],
                env=self.env,
                cwd=self.data_dir,
                stdout=log,
                stderr=subprocess.STDOUT,
                start_new_session=True,
            )
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (announced := re.search(r"running at http://\S+:(\d+)/", self.log)):
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"The server did not start:\n{self.log}")
            time.sleep(0.05)
        self.port = int(announced[1])
        return self

    def stop(self) -> None:
        """Terminate the server, as a service manager would."""
        if self.process:
            self.process.terminate()
            try:
                self.process.wait(PATIENCE_SECONDS)
            finally:
                self.kill()

    def kill(self) -> None:
        """End the server and its bot workers without warning."""
        if self.process:
            if hasattr(os, "killpg"):
                with suppress(ProcessLookupError):
                    os.killpg(self.process.pid, signal.SIGKILL)
            self.process.kill()
            self.process.wait()
            self.process = None

    def manage(self, *arguments: str, seconds: float = PATIENCE_SECONDS) -> subprocess.CompletedProcess[str]:
        """Run another `iblol` command on this server's data."""
        return subprocess.run(
            [*self.command, *arguments],
            env=self.env,
            cwd=self.data_dir,
            capture_output=True,
            encoding="utf-8",
            timeout=seconds,
            check=False,
        )
