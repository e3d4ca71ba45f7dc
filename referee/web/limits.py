"""The most that the server takes. docs/phones.md states these."""

import time
from collections import OrderedDict
from collections.abc import Hashable

from referee.web.roles import Role

UPLOAD_BYTES = 4_000_000
PICTURE_BYTES = 1_000_000
PIECES_PER_UPLOAD = 64
"""Of pictures, and again of sound."""
UPLOADS_AT_ONCE = 3
COMMAND_BYTES = 4096
PAGES = {Role.CAMERA: 4, Role.REMOTE: 8, Role.SCOREBOARD: 16}
CONNECTIONS, CONNECTIONS_PER_DEVICE = 192, 96
"""A browser opens up to six. macOS lets a program hold 256 files."""
STRANGERS, STRANGERS_PER_DEVICE = 48, 16
"""Connections from devices that have not shown a key."""
PATIENCE_S = 10.0
"""For a connection's first key, for a request's body, and for a page to take an event."""

_REMEMBERED = 1024


class Allowance:
    """So many a second for each sender, who may save up for a burst."""

    def __init__(self, per_s: float, burst: float) -> None:
        self._per_s, self._burst = per_s, burst
        self._left: OrderedDict[Hashable, tuple[float, float]] = OrderedDict()

    def spend(self, sender: Hashable, amount: int = 1) -> bool:
        now_s = time.monotonic()
        left, then_s = self._left.pop(sender, (self._burst, now_s))
        left = min(self._burst, left + (now_s - then_s) * self._per_s)
        self._left[sender] = left - (amount if amount <= left else 0), now_s
        if len(self._left) > _REMEMBERED:
            self._left.popitem(last=False)
        return amount <= left


class Rates:
    def __init__(self) -> None:
        self.connections = Allowance(20, 150)
        self.requests = Allowance(100, 600)
        self.commands = Allowance(10, 30)
        self.pictures = Allowance(60, 240)
