"""Keeping a stream's password off the screen and out of the settings."""

import re

from referee.video.stream import is_address

_DOT = "•"
# All between the user's colon and the last @. Before the @ is typed, all that can't be a port.
_PASSWORD = re.compile(
    r"^(?P<before>(?:\w+://)?+[^:/\\]*:)(?P<secret>.*(?=@)|(?![/\\]|\d*(?:[/?]|$)).*)"
)
_VALUE = re.compile(r"(?P<before>=)(?P<secret>[^&]*)")


def masked(text: str) -> str:
    """What to show of an address, whole or half typed. Some cameras take a password as a value.

    >>> masked("http://ana:hunter2@192.168.1.20:8080/video")
    'http://ana:•••••••@192.168.1.20:8080/video'
    """
    for pattern in (_PASSWORD, _VALUE):
        text = pattern.sub(lambda found: found["before"] + _DOT * len(found["secret"]), text)
    return text


def storable(camera: str) -> str:
    """A camera's name without the login or any values."""
    if not is_address(camera):
        return camera
    scheme, slashes, rest = camera.partition("://") if "://" in camera else ("", "", camera)
    return scheme + slashes + re.sub(r"[^/?]*=.*", "", rest.rpartition("@")[2]).rstrip("?")
