"""The phones of one run. The server listens only while a camera or the remote is in use."""

import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Self

from referee.video.sources.choice import Source, open_source
from referee.video.sources.phone import PhoneCamera, is_phone
from referee.web.network import (
    LOOPBACK,
    Address,
    asked_address,
    authority,
    local_addresses,
    no_network,
)
from referee.web.roles import Role
from referee.web.site import Site

if TYPE_CHECKING:
    from referee.web.server import Server

_LINGER_S = 3.0
"""One screen closes the camera, and the next opens it."""
_CALLS = {
    Role.CAMERA: "To make a phone the camera, open",
    Role.REMOTE: "The remote is at",
    Role.SCOREBOARD: "The scoreboard is at",
}


class Phones:
    """Use it in a `with` block, from one thread, and call `update` often."""

    def __init__(self, bind: str | None = None, tell: Callable[[str], object] = str) -> None:
        """`bind` is as for `--bind`. `tell` is given each address, once."""
        if bind is not None:
            asked_address(bind)
        self.site = Site()
        self.has_remote = False
        self._bind, self._tell = bind, tell
        self._server: Server | None = None
        self._shown: Address | None = None
        self._port: int | None = None
        self._told: set[str] = set()
        self._used_s = 0.0

    @property
    def is_listening(self) -> bool:
        return self._server is not None

    @property
    def networks(self) -> list[Address]:
        """The addresses that a code can hold."""
        asked = asked_address(self._bind)
        return [asked] if asked and not asked.is_unspecified else local_addresses()

    def address(self, role: Role) -> str:
        """With its key. Only while that role is in use."""
        assert self._shown and self._port
        return f"https://{authority(self._shown, self._port)}/{self.site.keys.of(role)}/"

    def open_camera(self, choice: str, *, mirrored: bool = False) -> Source:
        """As `open_source`, but `phone` is a choice too."""
        if not is_phone(choice):
            return open_source(choice, mirrored=mirrored)
        self._listen()
        camera = PhoneCamera(self.site.feed, mirrored=mirrored)
        self._announce()
        return camera

    def open_remote(self) -> None:
        self._listen()
        self.has_remote = True
        self._announce()

    def close_remote(self) -> None:
        """Its codes stop working for good."""
        self.has_remote = False
        self.site.keys.revoke(Role.REMOTE, Role.SCOREBOARD)
        if self._server:
            self._server.wake()

    def change_network(self) -> None:
        """To this computer's next address."""
        if not (networks := self.networks):
            raise no_network()
        later = networks[networks.index(self._shown) + 1 :] if self._shown in networks else []
        self.close()
        self._listen((later or networks)[0])
        self._announce()

    def update(self) -> None:
        if self._server is None:
            return
        if self.has_remote and self.site.desk.update():
            self._server.wake()
        if self.has_remote or self.site.feed.is_wanted:
            self._used_s = time.monotonic()
        elif time.monotonic() - self._used_s > _LINGER_S:
            self.close()

    def close(self) -> None:
        server, self._server = self._server, None
        if server:
            server.close()

    def _listen(self, wanted: Address | None = None) -> None:
        from referee.web.server import Server  # it loads slowly, and most runs never need it

        self._used_s = time.monotonic()
        if self._server:
            return
        asked, networks = asked_address(self._bind), self.networks
        if not networks:
            raise no_network()
        shown = next(a for a in (wanted, self._shown, networks[0]) if a and a in networks)
        is_everywhere = asked is not None and asked.is_unspecified
        names = [*networks, LOOPBACK] if is_everywhere else [shown]
        self._server = Server(self.site, asked or shown, names, self._port)
        self._shown, self._port = shown, self._server.port

    def _announce(self) -> None:
        roles = [Role.CAMERA] if self.site.feed.is_wanted else []
        if roles:
            self.site.feed.address = self.address(Role.CAMERA)
        for role in roles + [Role.REMOTE, Role.SCOREBOARD] * self.has_remote:
            if (address := self.address(role)) not in self._told:
                self._told.add(address)
                self._tell(f"{_CALLS[role]} {address}")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
