"""Who may do what, and the keys that say so."""

import base64
import enum
import hmac
import secrets

_KEY_BYTES = 16


class Role(enum.StrEnum):
    CAMERA = enum.auto()
    REMOTE = enum.auto()
    SCOREBOARD = enum.auto()


class Keys:
    """A role has a key only while it is in use. They are in memory alone."""

    def __init__(self) -> None:
        self._keys: dict[Role, str] = {}

    def of(self, role: Role) -> str:
        """In letters of one case, as a TV's must be typed."""
        if role not in self._keys:
            key = base64.b32encode(secrets.token_bytes(_KEY_BYTES)).decode().rstrip("=").lower()
            self._keys = {**self._keys, role: key}
        return self._keys[role]

    def revoke(self, *roles: Role) -> None:
        self._keys = {role: key for role, key in self._keys.items() if role not in roles}

    def role(self, key: str) -> Role | None:
        given = key.lower().encode(errors="replace")
        known = self._keys.items()
        return next((role for role, own in known if hmac.compare_digest(given, own.encode())), None)
