"""The HTTPS server, on a thread of its own."""

import asyncio
import logging
import threading
from collections.abc import Sequence
from contextlib import suppress

from aiohttp import web

from referee.web import limits
from referee.web.certificate import tls_context
from referee.web.gate import Gate
from referee.web.network import Address, authority, listen
from referee.web.routes import Routes
from referee.web.site import Site

_KEEP_ALIVE_S = 15.0
_DRAIN_S = 2.0  # for the rest of a refused request, so that its sender gets the answer
_SHUTDOWN_S = 0.05

_UNHEARD = logging.Logger(__name__, logging.CRITICAL + 1)
"""A request's line holds its key, so none is ever logged."""


class Server:
    """It listens from its making until `close`."""

    def __init__(self, site: Site, bind: Address, names: Sequence[Address], port: int | None):
        """`names` are the addresses by which pages may ask for it."""
        self._tls = tls_context(names)
        self._listener = listen(bind, port)
        self.port: int = self._listener.getsockname()[1]
        hosts = {authority(name, self.port) for name in names}
        if bind.is_loopback:
            hosts.add(f"localhost:{self.port}")
        rates = limits.Rates()
        self._gate = Gate(rates)
        self._routes = Routes(site, hosts, self._gate, rates)
        self._loop = asyncio.new_event_loop()
        self._loop.set_exception_handler(lambda _loop, _context: None)
        self._closing = asyncio.Event()
        self._thread = threading.Thread(target=self._run, name="web", daemon=True)
        self._thread.start()

    def wake(self) -> None:
        """Say that the pages have news. Any thread may."""
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._routes.streams.wake)

    def close(self) -> None:
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._closing.set)
        self._thread.join()

    def _run(self) -> None:
        try:
            with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
                runner.run(self._serve())
        finally:
            self._listener.close()
            self._gate.close()

    async def _serve(self) -> None:
        runner = web.AppRunner(
            self._routes.application(),
            access_log=None,
            logger=_UNHEARD,
            auto_decompress=False,
            handler_cancellation=True,
            keepalive_timeout=_KEEP_ALIVE_S,
            lingering_time=_DRAIN_S,
            shutdown_timeout=_SHUTDOWN_S,
        )
        await runner.setup()
        assert runner.server
        accepting = asyncio.create_task(self._gate.accept(self._listener, self._tls, runner.server))
        await self._closing.wait()
        accepting.cancel()
        await runner.cleanup()
