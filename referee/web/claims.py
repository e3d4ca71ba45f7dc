"""Which phone is the camera. A second one needs a yes on the laptop."""

import enum
import hmac
import math
import secrets
import threading
import time
from dataclasses import dataclass

from referee.video.sources.phone import PhoneFeed

_SILENT_S = 3.0
"""A page that has sent nothing for this long is taken to be closed."""
_REFUSED_S = 30.0
"""After a no, nobody is asked again for this long."""


@dataclass(frozen=True, slots=True)
class Claimant:
    """Two random words that a page makes up. A reload keeps both, and a new tab the first."""

    phone: str
    tab: str


class Standing(enum.StrEnum):
    GRANTED = enum.auto()
    WAITING = enum.auto()
    REFUSED = enum.auto()


class Claims:
    """Any thread may use it."""

    def __init__(self, feed: PhoneFeed) -> None:
        self._feed, self._lock = feed, threading.Lock()
        self._holder: Claimant | None = None
        self._asking: Claimant | None = None
        self._allowed: Claimant | None = None
        self._ticket = ""
        self._heard_s = self._asked_s = self._refused_s = -math.inf

    @property
    def asking(self) -> Claimant | None:
        """Who waits for people's answer."""
        return self._asking if time.monotonic() - self._asked_s < _SILENT_S else None

    @property
    def is_held(self) -> bool:
        """Whether a page is there to send pictures."""
        return time.monotonic() - self._heard_s < _SILENT_S

    def claim(self, claimant: Claimant) -> tuple[Standing, str]:
        """With a grant comes the ticket that its uploads show. It ends any earlier one."""
        with self._lock:
            now_s, holder = time.monotonic(), self._holder
            if self._may_take(claimant):
                same = holder is not None and holder.phone == claimant.phone
                self._feed.clock.change_page(is_same_phone=same)
                self._holder, self._allowed = claimant, None
                self._ticket, self._heard_s = secrets.token_hex(16), now_s
                if self._asking == claimant:
                    self._asking = None
                return Standing.GRANTED, self._ticket
            if now_s - self._refused_s < _REFUSED_S:
                return Standing.REFUSED, ""
            if self.asking in (None, claimant):
                self._asking, self._asked_s = claimant, now_s
            return Standing.WAITING, ""

    def answer(self, claimant: Claimant, *, is_allowed: bool) -> None:
        with self._lock:
            self._asking = None
            if is_allowed:
                self._allowed, self._refused_s = claimant, -math.inf
            else:
                self._refused_s = time.monotonic()

    def holds(self, ticket: str) -> bool:
        given = ticket.encode(errors="replace")
        if is_holder := bool(ticket) and hmac.compare_digest(given, self._ticket.encode()):
            self._heard_s = time.monotonic()
        return is_holder

    def _may_take(self, claimant: Claimant) -> bool:
        holder, camera = self._holder, self._feed.camera
        if holder is None or claimant in (holder, self._allowed):
            return True
        is_invited = camera is not None and not camera.has_sent  # its code is on the screen
        return not self.is_held and (holder.phone == claimant.phone or is_invited)
