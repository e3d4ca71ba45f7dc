"""Each request: whether it is let in, and its answer. Every path begins with a key."""

import asyncio
from collections.abc import Awaitable, Callable, Set
from concurrent.futures import Future
from functools import cache, partial
from importlib.resources import files
from pathlib import PurePath
from typing import TypeVar

import msgspec
from aiohttp import web

from referee.errors import RefereeError
from referee.i18n import _
from referee.video.decode.jpeg import OversizedError
from referee.web import limits
from referee.web.claims import Claimant
from referee.web.gate import Gate
from referee.web.presses import Press
from referee.web.roles import Role
from referee.web.site import Site
from referee.web.streams import Streams
from referee.web.texts import page_texts
from referee.web.uploads import Upload

T = TypeVar("T")

_OWN = ("script-src", "style-src", "img-src", "connect-src", "worker-src")
_NONE = ("default-src", "base-uri", "form-action", "frame-ancestors")
_POLICY = [*(f"{kind} 'none'" for kind in _NONE), *(f"{kind} 'self'" for kind in _OWN)]
_HEADERS = {
    "Content-Security-Policy": "; ".join([*_POLICY, "require-trusted-types-for 'script'"]),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    # With no-referrer, some browsers would send "Origin: null" to us too.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Server": "referee",
}
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
_TYPES |= {".svg": "image/svg+xml"}
_WINDOW_S = 5.0
"""How long a request waits for the window's thread, which a drag can hold up."""


class Routes:
    def __init__(self, site: Site, hosts: Set[str], gate: Gate, rates: limits.Rates) -> None:
        self._site, self._hosts, self._gate, self._rates = site, hosts, gate, rates
        self.streams = Streams(site)
        self._uploads = 0
        self._posts: dict[str, tuple[Role, Callable[[web.Request], Awaitable[web.Response]]]] = {
            "claim": (Role.CAMERA, self._claim),
            "upload": (Role.CAMERA, self._upload),
            "press": (Role.REMOTE, self._press),
        }

    def application(self) -> web.Application:
        async def mark(_request: web.Request, response: web.StreamResponse) -> None:
            response.headers.update(_HEADERS)
            response.headers.setdefault("Cache-Control", "no-store")

        application = web.Application(client_max_size=limits.UPLOAD_BYTES + 1)
        application.on_response_prepare.append(mark)
        application.router.add_route("*", "/{path:(?s:.*)}", self._answer)
        return application

    async def _answer(self, request: web.Request) -> web.StreamResponse:
        key, slash, name = request.match_info["path"].partition("/")
        role = self._admit(request, key)
        if request.method == "POST" and name in self._posts:
            wanted, handle = self._posts[name]
            if role is not wanted:
                raise web.HTTPForbidden(text=f"Only the {wanted} may do that.")
            return await handle(request)
        if request.method != "GET":
            raise web.HTTPMethodNotAllowed(request.method, ["GET"])
        if not slash:
            raise web.HTTPFound(f"/{self._site.keys.of(role)}/")
        if name == "events":
            return await self.streams.serve(request, key, role)
        if name == "texts.json":
            return web.json_response(page_texts())
        if name.startswith("pictures/"):
            return await self._picture(role, name.removeprefix("pictures/"))
        name = name or f"{role}.html"
        if name not in _pages():
            raise web.HTTPNotFound
        kind = _TYPES[PurePath(name).suffix]
        return web.Response(body=_pages()[name], content_type=kind, charset="utf-8")

    def _admit(self, request: web.Request, key: str) -> Role:
        host, origin = request.headers.get("Host", "").lower(), request.headers.get("Origin")
        is_own = origin == f"https://{host}" or (origin is None and request.method == "GET")
        role = self._site.keys.role(key)
        if role is None or host not in self._hosts or not is_own:
            refusal = web.HTTPForbidden(text=_("Scan the code on the referee’s screen."))
            refusal.force_close()
            raise refusal
        if request.transport and (peer := request.transport.get_extra_info("peername")):
            self._gate.vouch(peer[:2])
        _spend(self._rates.requests, (request.remote, role))
        return role

    async def _picture(self, role: Role, name: str) -> web.Response:
        image = await _from_window(self._site.desk.picture(role, name))
        if image is None:
            raise web.HTTPNotFound
        kept = {"Cache-Control": "private, max-age=3600, immutable"}
        return web.Response(body=image.data, content_type=image.media_type, headers=kept)

    async def _press(self, request: web.Request) -> web.Response:
        _spend(self._rates.commands, request.remote)
        press = await _json(request, partial(msgspec.json.decode, type=Press))
        if not await _from_window(self._site.desk.press(press)):
            raise web.HTTPConflict(text="The game has moved on.")
        return web.Response(status=204)

    async def _claim(self, request: web.Request) -> web.Response:
        _spend(self._rates.commands, request.remote)
        claimant = await _json(request, partial(msgspec.json.decode, type=Claimant))
        standing, ticket = self._site.claims.claim(claimant)
        return web.json_response({"standing": standing, "ticket": ticket})

    async def _upload(self, request: web.Request) -> web.Response:
        site, ticket = self._site, request.headers.get("X-Ticket", "")
        _check_length(request, limits.UPLOAD_BYTES)
        self._check_ticket(ticket)
        if self._uploads >= limits.UPLOADS_AT_ONCE:
            raise web.HTTPTooManyRequests
        self._uploads += 1
        try:
            upload = Upload.parse(await _body(request))
            _spend(self._rates.pictures, None, len(upload.manifest.pictures))
            pictures, sounds = await asyncio.to_thread(upload.decode)
        except OversizedError as error:
            raise web.HTTPRequestEntityTooLarge(0, 0, text=str(error)) from None
        except RefereeError as error:
            raise web.HTTPBadRequest(text=str(error)) from None
        finally:
            self._uploads -= 1
        self._check_ticket(ticket)
        site.feed.add(pictures, sounds, upload.manifest.sent_s)
        site.is_battery_low = upload.manifest.is_battery_low
        return web.Response(status=204)

    def _check_ticket(self, ticket: str) -> None:
        if not self._site.claims.holds(ticket):
            raise web.HTTPConflict(text="Another page is the camera.")


@cache
def _pages() -> dict[str, bytes]:
    folder = files(__package__) / "pages"
    served = (file for file in folder.iterdir() if PurePath(file.name).suffix in _TYPES)
    return {file.name: file.read_bytes() for file in served}


def _spend(allowance: limits.Allowance, sender: object, amount: int = 1) -> None:
    if not allowance.spend(sender, amount):
        raise web.HTTPTooManyRequests(headers={"Retry-After": "1"})


def _check_length(request: web.Request, most: int) -> None:
    if request.content_length is None:
        raise web.HTTPLengthRequired
    if request.content_length > most:
        raise web.HTTPRequestEntityTooLarge(most, request.content_length)


async def _body(request: web.Request) -> bytes:
    try:
        async with asyncio.timeout(limits.PATIENCE_S):
            return await request.read()
    except TimeoutError:
        raise web.HTTPRequestTimeout from None


async def _json(request: web.Request, decode: Callable[[bytes], T]) -> T:
    _check_length(request, limits.COMMAND_BYTES)
    try:
        return decode(await _body(request))
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        raise web.HTTPBadRequest(text="That is nothing that a page sends.") from None


async def _from_window(answer: Future[T]) -> T:
    try:
        async with asyncio.timeout(_WINDOW_S):
            return await asyncio.wrap_future(answer)
    except TimeoutError:
        raise web.HTTPServiceUnavailable from None
