"""Accepting connections, and refusing those past the limits before they cost a handshake."""

import asyncio
import socket
import ssl
from collections.abc import Callable
from contextlib import suppress
from weakref import WeakSet

from referee.web import limits

Peer = tuple[str, int]

_SHUTDOWN_S = 1.0
_RETRY_S = 0.1
_GONE_MS = 20_000


class Gate:
    """Use it on the server's thread."""

    def __init__(self, rates: limits.Rates) -> None:
        self._rates = rates
        self._open: dict[Peer, socket.socket] = {}
        self._proven: WeakSet[socket.socket] = WeakSet()
        self._guards: set[asyncio.Task[None]] = set()
        self._known: set[str] = set()
        """The devices that have shown a key."""

    def vouch(self, peer: Peer) -> None:
        """This connection has shown a key, so it may stay."""
        self._known.add(peer[0])
        if connection := self._open.get(peer):
            self._proven.add(connection)

    async def accept(
        self, listener: socket.socket, tls: ssl.SSLContext, serve: Callable[[], asyncio.Protocol]
    ) -> None:
        loop = asyncio.get_running_loop()
        listener.setblocking(False)
        while True:
            try:
                connection, (host, port, *_scope) = await loop.sock_accept(listener)
            except OSError:
                await asyncio.sleep(_RETRY_S)
                continue
            if self._has_room(host):
                self._open[host, port] = connection
                self._guards.add(guard := loop.create_task(self._guard(connection, tls, serve)))
                guard.add_done_callback(self._guards.discard)
            else:
                connection.close()
            await asyncio.sleep(0)  # a flood must leave time for the others

    def close(self) -> None:
        for connection in self._open.values():
            connection.close()

    def _has_room(self, host: str) -> bool:
        self._open = {peer: each for peer, each in self._open.items() if each.fileno() >= 0}
        hosts = [peer[0] for peer in self._open]
        if host in self._known:
            fits = hosts.count(host) < limits.CONNECTIONS_PER_DEVICE
        else:
            strangers = sum(other not in self._known for other in hosts)
            fits = hosts.count(host) < limits.STRANGERS_PER_DEVICE and strangers < limits.STRANGERS
        return fits and len(hosts) < limits.CONNECTIONS and self._rates.connections.spend(host)

    async def _guard(
        self, connection: socket.socket, tls: ssl.SSLContext, serve: Callable[[], asyncio.Protocol]
    ) -> None:
        """Serve a connection, and cut it off unless it is vouched for in time."""
        with suppress(OSError):
            # Or Linux takes a quarter of an hour to notice a phone that has left the Wi-Fi.
            if option := getattr(socket, "TCP_USER_TIMEOUT", None):
                connection.setsockopt(socket.IPPROTO_TCP, option, _GONE_MS)
            transport, _protocol = await asyncio.get_running_loop().connect_accepted_socket(
                serve,
                connection,
                ssl=tls,
                ssl_handshake_timeout=limits.PATIENCE_S,
                ssl_shutdown_timeout=_SHUTDOWN_S,
            )
            await asyncio.sleep(limits.PATIENCE_S)
            if connection not in self._proven and connection.fileno() >= 0:
                transport.abort()
