"""Server-sent events. A page gets the newest of what has changed, so nothing queues up for it."""

import asyncio
import time
from contextlib import suppress

from aiohttp import web

from referee.web import limits
from referee.web.roles import Role
from referee.web.site import Site

_POLL_S = 0.25  # for the camera's advice, which wakes nobody
_BEAT_S = 2.0


class Streams:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._news: set[asyncio.Event] = set()

    def wake(self) -> None:
        for news in self._news:
            news.set()

    async def serve(self, request: web.Request, key: str, role: Role) -> web.StreamResponse:
        pages, news = self._site.pages, asyncio.Event()
        if pages[role] >= limits.PAGES[role]:
            raise web.HTTPTooManyRequests(
                text=f"At most {limits.PAGES[role]} such pages are served."
            )
        pages[role] += 1
        self._news.add(news)
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        try:
            await response.prepare(request)
            await self._follow(response, key, role, news)
        except (TimeoutError, OSError):
            if request.transport:
                request.transport.abort()
        finally:
            pages[role] -= 1
            self._news.discard(news)
        return response

    async def _follow(
        self, response: web.StreamResponse, key: str, role: Role, news: asyncio.Event
    ) -> None:
        sent: dict[str, bytes] = {}
        sent_s = 0.0
        while self._site.keys.role(key) is role:
            news.clear()
            sections = self._site.sections(role)
            changed = {name: data for name, data in sections.items() if sent.get(name) != data}
            if changed or time.monotonic() - sent_s > _BEAT_S:
                members = (b'"%b":%b' % (name.encode(), data) for name, data in changed.items())
                async with asyncio.timeout(limits.PATIENCE_S):
                    await response.write(b"data: {%b}\n\n" % b",".join(members))
                sent, sent_s = sent | changed, time.monotonic()
            with suppress(TimeoutError):
                async with asyncio.timeout(_POLL_S if role is Role.CAMERA else _BEAT_S):
                    await news.wait()
