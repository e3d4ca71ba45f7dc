"""The cameras that are plugged in, and the number that each has in each of OpenCV's back ends."""

import sys
from dataclasses import dataclass, replace

import av
import cv2

# DirectShow opens sooner than Media Foundation, but can be far slower: it is the fallback.
_BACKENDS = {"win32": (cv2.CAP_MSMF, cv2.CAP_DSHOW), "darwin": (cv2.CAP_AVFOUNDATION,)}


@dataclass(frozen=True, slots=True)
class Device:
    index: int
    """What `--camera` takes."""
    name: str
    path: str


def backends() -> tuple[int, ...]:
    """The best first."""
    return _BACKENDS.get(sys.platform, (cv2.CAP_V4L2,))


def list_cameras() -> list[Device]:
    """The cameras that are plugged in. It is quick, and switches none of them on.

    Those that only a later back end knows, such as OBS's on Windows, are numbered after the rest.
    """
    best, *others = backends()
    cameras = _devices(best)
    for backend in others:
        extra = _devices(backend)
        for camera in cameras:
            if twin := _likeliest(camera, extra):
                extra.remove(twin)
        cameras += [replace(device, index=i) for i, device in enumerate(extra, len(cameras))]
    return cameras


def number_in(backend: int, camera: Device) -> int | None:
    """Numbers differ between back ends and move when cameras come and go, so go by the name."""
    found = _likeliest(camera, _devices(backend))
    return found.index if found else None


def _likeliest(camera: Device, devices: list[Device]) -> Device | None:
    namesakes = (device for device in devices if device.name == camera.name)
    return min(namesakes, key=lambda device: device.path != camera.path, default=None)


def _devices(backend: int) -> list[Device]:
    try:
        from cv2_enumerate_cameras import enumerate_cameras

        found = enumerate_cameras(backend)
    except ImportError:  # on ARM Windows it is installed without its compiled part
        return _directshow_devices() if backend == cv2.CAP_DSHOW else []
    except (OSError, RuntimeError):
        return []
    devices = [Device(info.index, info.name, _socket(info.path or "")) for info in found]
    return sorted(devices, key=lambda device: device.index)


def _directshow_devices() -> list[Device]:
    """FFmpeg lists them in OpenCV's order, before the microphones."""
    try:
        found = av.enumerate_input_devices("dshow")
    except (av.FFmpegError, ValueError):
        return []
    cameras = (info for info in found if info.media_types != ["audio"])
    return [Device(i, info.description, _socket(info.name)) for i, info in enumerate(cameras)]


def _socket(path: str) -> str:
    """Windows ends a device's path with an identifier of the back end."""
    return path.partition("#{")[0]
