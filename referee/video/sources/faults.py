"""The ways in which a camera or a phone's stream fails, each with its remedy."""

import enum
import sys
from collections.abc import Callable

from referee.errors import RefereeError
from referee.i18n import N_, _

_HOW_TO_ALLOW = {
    "darwin": N_(
        "In System Settings, under Privacy & Security, Camera, allow Dexterity Jane, or the "
        "terminal app that started it."
    ),
    "win32": N_("In Settings, under Privacy & security, Camera, allow desktop apps."),
    "linux": N_("Add yourself to the group “video”, then log in again."),
}


class Fault(enum.Enum):
    """A cause and a remedy."""

    MISSING = (
        N_("Camera {name} was not found."),
        N_("Plug it in, or choose another camera."),
    )
    UNPLUGGED = (
        N_("Camera {name} was unplugged."),
        N_("Plug it back in."),
    )
    BUSY = (
        N_("Camera {name} is in use by another program."),
        N_("Close video calls and other programs that use it."),
    )
    DENIED = (
        N_("The system does not allow the use of camera {name}."),
        _HOW_TO_ALLOW.get(sys.platform, _HOW_TO_ALLOW["linux"]),
    )
    ASKING = (
        N_("The system is asking whether camera {name} may be used."),
        N_("Allow it in the system’s message, which may be behind this window."),
    )
    BLANK = (
        N_("The picture from camera {name} is black or blank."),
        N_("Uncover the lens, add light, or choose another camera."),
    )
    FROZEN = (
        N_("The picture from camera {name} is frozen."),
        N_("Unplug the camera and plug it back in, or restart the phone’s camera app."),
    )
    TURNED = (
        N_("The picture from camera {name} was turned, so the seats have moved."),
        N_("Turn the phone back. Or leave, and choose Continue for a new roll call."),
    )
    SILENT = (
        N_("Camera {name} sends no picture."),
        N_("Check its cable, close other programs that use it, or choose another camera."),
    )
    PHONE_AWAY = (
        N_("The phone sends no picture."),
        N_("Keep its page open and its screen on, or scan the code again."),
    )
    STREAM_DOWN = (
        N_("The stream at {name} does not answer."),
        N_("Keep the camera app open on the phone, on the same Wi-Fi as this computer."),
    )
    STREAM_LOCKED = (
        N_("The stream at {name} needs the right user name and password."),
        N_("Put them in the address, as in http://user:password@192.168.1.20:8080/video."),
    )
    NOT_A_STREAM = (
        N_("There is no video at this address on {name}."),
        N_("Copy the whole address from the camera app. It often ends in /video."),
    )


class SourceLost(RefereeError):
    """A live source gives no usable picture. The message is English, as the terminal is."""

    def __init__(self, fault: Fault, name: str) -> None:
        self.fault, self.name = fault, name
        super().__init__(" ".join(self._sentences(str)))

    @property
    def cause(self) -> str:
        """In the language of the screens."""
        return self._sentences(_)[0]

    @property
    def remedy(self) -> str:
        """In the language of the screens."""
        return self._sentences(_)[1]

    def _sentences(self, translate: Callable[[str], str]) -> list[str]:
        return [translate(sentence).format(name=self.name) for sentence in self.fault.value]
