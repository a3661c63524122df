"""Listens on this machine alone, unless it is asked to let in its network."""

import os
import secrets
import socket
from collections.abc import Sequence
from contextlib import suppress

import uvicorn

from mazekit import MazeError, Registry
from mazekit.page.app import build_app
from mazekit.page.shelf import Shelf
from mazekit.page.tasks import File

_LOOPBACK = "127.0.0.1"
_NOWHERE = "192.0.2.1", 9  # an address that is kept for examples
_LONGEST_REQUEST = 1 << 20  # bytes, as the work on a file travels in its address


class Server:
    """It listens once it is made, so a browser may be sent to it before `run`."""

    def __init__(self, plugins: Registry, paths: Sequence[str], port: int = 0, on_network: bool = False) -> None:
        self._sockets = [_listening(_LOOPBACK, port)]
        port, secret, shelf = self._sockets[0].getsockname()[1], secrets.token_urlsafe(18), Shelf(plugins)
        if on_network:
            self._sockets.append(_listening(_network_address(), port))
        names = [each.getsockname()[0] for each in self._sockets]
        hosts = [name if port == 80 else f"{name}:{port}" for name in (*names, "localhost")]
        self.addresses = [f"http://{host}/{secret}/" for host in hosts[:-1]]
        for path in paths:
            shelf.add(File(path))
        self._app = build_app(shelf, secret, hosts)

    def run(self) -> None:
        config = uvicorn.Config(
            self._app,
            loop="asyncio",
            http="h11",
            ws="none",
            lifespan="off",
            log_level="critical",
            proxy_headers=False,
            timeout_graceful_shutdown=1,
            h11_max_incomplete_event_size=_LONGEST_REQUEST,
        )
        uvicorn.Server(config).run(self._sockets)


def _listening(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port))
    except OSError as fault:
        raise MazeError(f"cannot listen on port {port}: {os.strerror(fault.errno or 0)}; leave out --port") from None


def _network_address() -> str:
    """The one that a packet would leave by. None is sent."""
    with socket.socket(type=socket.SOCK_DGRAM) as probe, suppress(OSError):
        probe.connect(_NOWHERE)
        if (address := probe.getsockname()[0]) != _LOOPBACK:
            return str(address)
    raise MazeError("this machine is on no network, so --host has no address to offer")
