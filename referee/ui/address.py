"""Keeping a stream's password off the screen and out of the settings."""

import re

from referee.video.sources.stream import is_address

_DOT = "•"
# All between the user's colon and the last @. Before the @ is typed, all that can't be a port.
_PASSWORD = re.compile(r"^(?:\w+://)?+[^:/\\]*:(.*(?=@)|(?![/\\]|\d*(?:[/?]|$)).*)")
_VALUE = re.compile(r"=([^&]*)")


def masked(text: str) -> str:
    """What to show of an address, whole or half typed. Some cameras take a password as a value.

    >>> masked("http://ana:hunter2@192.168.1.20:8080/video")
    'http://ana:•••••••@192.168.1.20:8080/video'
    """
    found = [*_PASSWORD.finditer(text), *_VALUE.finditer(text)]
    secret = {index for match in found for index in range(*match.span(1))}
    return "".join(_DOT if index in secret else letter for index, letter in enumerate(text))


def storable(camera: str) -> str | None:
    """A camera's name without the login or any values; None if the two can't be told apart."""
    if not is_address(camera):
        return camera
    rest = re.sub(r"^\w+://", "", camera)
    scheme = camera.removesuffix(rest)
    login, _at, place = rest.rpartition("@")
    return None if "=" in login else scheme + re.sub(r"\??[^/?]*=.*", "", place)
