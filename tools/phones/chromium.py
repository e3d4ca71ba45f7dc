"""The system's Chromium, with a video as its camera."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path

import av
from playwright.sync_api import Browser, Page, sync_playwright

UPRIGHT, SIDEWAYS = (390, 750), (800, 360)
"""What a phone's browser leaves for a page."""
RATE_FPS = 30
"""At which Chromium plays JPEGs."""

_QUIET = (
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--use-fake-device-for-media-stream",
    "--use-fake-ui-for-media-stream",
)
_DELAYED = """
const sendNow = window.fetch;
window.fetch = async (path, options) => {
  if (path === "upload") await new Promise((go) => setTimeout(go, Math.random() * %d));
  return sendNow(path, options);
};
"""


def find_chromium() -> str | None:
    return next(filter(None, map(shutil.which, ("chromium", "google-chrome", "chrome"))), None)


@contextmanager
def chromium(camera: Path | None = None, sound: Path | None = None) -> Iterator[Browser]:
    """`camera` is from `as_camera`, and `sound` a WAV file. Both play in a loop."""
    flags = [f"--use-file-for-fake-video-capture={camera}"] if camera else []
    flags += [f"--use-file-for-fake-audio-capture={sound}"] if sound else []
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=find_chromium(), args=[*_QUIET, *flags])
        try:
            yield browser
        finally:
            browser.close()


def phone(browser: Browser, size: tuple[int, int] = UPRIGHT, *, delay_ms: int = 0) -> Page:
    """One whose owner has passed the warning. Each upload waits for up to `delay_ms`."""
    context = browser.new_context(
        ignore_https_errors=True,
        viewport={"width": size[0], "height": size[1]},
        is_mobile=True,
        has_touch=True,
    )
    if delay_ms:
        context.add_init_script(_DELAYED % delay_ms)
    return context.new_page()


def as_camera(video: Path, out: Path, until_s: float = float("inf")) -> Path:
    """A video at its own speed, as the JPEGs that Chromium takes for a camera."""
    with av.open(str(video)) as source, out.open("wb") as file:
        track = source.streams.video[0]
        encoder = av.CodecContext.create("mjpeg", "w")
        encoder.width, encoder.height, encoder.pix_fmt = track.width, track.height, "yuvj420p"
        encoder.time_base, encoder.options = Fraction(1, RATE_FPS), {"qmin": "2", "qmax": "2"}
        count = 0
        for index, picture in enumerate(source.decode(track)):
            if (time_s := picture.time) > until_s:
                break
            picture = picture.reformat(format="yuvj420p")
            picture.pts, picture.time_base = index, encoder.time_base
            data = b"".join(map(bytes, encoder.encode(picture)))
            while count <= round(time_s * RATE_FPS):
                file.write(data)
                count += 1
    return out
