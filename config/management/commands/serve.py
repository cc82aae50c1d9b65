import asyncio
import errno
import multiprocessing
import socket
import sys
from typing import Any

from channels.routing import get_default_application
from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server
from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from config.server import garbage, network, open_files, startup
from config.server.connection import Connection, DrainingServer
from config.server.protocol import MAX_MESSAGE_BYTES, DirectProtocol, accept_compression
from matches import periodic

LISTEN_BACKLOG = 1024
# Daphne looks every 2 s, so a player whose network has vanished is noticed within 9 s.
QUIET_SECONDS_BEFORE_PING = 3
SECONDS_TO_ANSWER_PING = 4
# A thread gives up the interpreter a dozen times to store a move, and by default waits 5 ms to get it back.
SECONDS_BETWEEN_THREAD_SWITCHES = 0.0005


class Command(BaseCommand):
    help = "Migrates, prepares static files and serves the site."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="default: 8000; 0 picks a free one")
        parser.add_argument(
            "--host", default="127.0.0.1", help="default: 127.0.0.1; 0.0.0.0 lets your network join"
        )

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        address = listening_address(host, port)
        settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, *network.allowed_hosts(host)]
        open_files.raise_limit()
        startup.migrate()
        startup.prepare_static_files()

        (endpoint,) = build_endpoint_description_strings(host=address, port=port)
        server: Server = DrainingServer(  # type: ignore[no-untyped-call]
            get_default_application(),
            endpoints=[f"{endpoint}:backlog={LISTEN_BACKLOG}"],
            websocket_max_message_size=MAX_MESSAGE_BYTES,
            websocket_max_frame_size=MAX_MESSAGE_BYTES,
            ping_interval=QUIET_SECONDS_BEFORE_PING,
            ping_timeout=SECONDS_TO_ANSWER_PING,
            ready_callable=lambda: self.on_ready(server, host),
        )
        sys.setswitchinterval(SECONDS_BETWEEN_THREAD_SWITCHES)
        server.run()
        for worker in multiprocessing.active_children():
            worker.terminate()  # Or Python would wait for its job, which the next start takes up again.
        if server.abort_start:
            raise CommandError(f"Cannot listen on {host}, port {port}.")

    def on_ready(self, server: Server, host: str) -> None:
        server.http_factory.protocol = Connection  # type: ignore[assignment, method-assign]
        server.ws_factory.protocol = DirectProtocol
        # Close with "message too big" instead of just dropping the connection.
        server.ws_factory.setProtocolOptions(failByDrop=False, perMessageCompressionAccept=accept_compression)
        for start in (garbage.collect_in_steps, periodic.start):
            asyncio.get_event_loop().call_soon(start)
        self.announce(host, port=server.listening_addresses[0][1])

    def announce(self, host: str, *, port: int) -> None:
        first, *others = (f"http://{address}:{port}/" for address in network.reachable_addresses(host))
        lines = [f"ib-lol talk is running at {first}"]
        lines += [f"On your network: {url}" for url in others]
        lines += [f"Data is kept in {settings.DATA_DIR}", "Press Ctrl+C to stop."]
        self.stdout.write("\n".join(lines))
        self.stdout.flush()


def listening_address(host: str, port: int) -> str:
    """Try the port before touching the database, which another copy may be using."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    if port not in range(2**16):
        raise CommandError("The port must be between 0 and 65535.")
    try:
        with socket.create_server((host, port), family=family) as probe:
            return str(probe.getsockname()[0])
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(f"Port {port} is already in use. Choose another with --port.") from error
        raise CommandError(f"Cannot listen on {host}, port {port}: {error.strerror}") from error
