"""Whether the system lets the referee use a camera."""

import contextlib
import importlib
import os
import sys
import threading

from referee.video.sources.devices import Device
from referee.video.sources.faults import Fault

_MAC_FAULTS = {0: Fault.ASKING, 1: Fault.DENIED, 2: Fault.DENIED}
"""By AVAuthorizationStatus: not determined, restricted and denied."""
_WINDOWS_CONSENT = (
    r"Software\Microsoft\Windows\CurrentVersion\CapabilityAccessManager\ConsentStore\webcam"
)
_asked = threading.Event()


def ask_permission() -> Fault | None:
    """What stands in the way on macOS, which shows its prompt the first time.

    It neither waits nor starts a camera, and any thread may call it. OpenCV's own request does
    need the main thread.
    """
    if sys.platform == "darwin":
        with contextlib.suppress(ImportError):
            system = importlib.import_module("AVFoundation")
            cameras, video = system.AVCaptureDevice, system.AVMediaTypeVideo
            fault = _MAC_FAULTS.get(cameras.authorizationStatusForMediaType_(video))
            if fault is Fault.ASKING and not _asked.is_set():
                _asked.set()
                cameras.requestAccessForMediaType_completionHandler_(video, lambda _granted: None)
            return fault
    return None


def is_denied(device: Device) -> bool:
    """Whether a camera that did not open was refused, on the systems that don't ask."""
    if sys.platform == "win32":
        import winreg

        def denies(key_path: str) -> bool:
            try:
                with winreg.OpenKey(winreg.HKEY_CURRENT_USER, key_path) as key:
                    return bool(winreg.QueryValueEx(key, "Value")[0] == "Deny")
            except OSError:
                return False

        return denies(_WINDOWS_CONSENT) or denies(rf"{_WINDOWS_CONSENT}\NonPackaged")
    return sys.platform != "darwin" and not os.access(device.path, os.R_OK | os.W_OK)
