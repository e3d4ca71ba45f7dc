"""A game night with Chromium as its camera, and more of its pages watching. Linux.

    python -m tools.bench.phones VIDEO [--minutes 20] [--watchers 10]

The video plays in a loop, and games follow each other. Every minute it prints the referee's memory,
and the delay from a frame's capture until the window has drawn it.
"""

import argparse
import os
import statistics
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from referee.engine.flow.base import Phase
from referee.engine.night import commands as do
from referee.engine.night.host import Host
from referee.game.answers import put_in_order
from referee.game.asks import About
from referee.game.corrections import Correction
from referee.game.events import Corrected
from referee.game.verdict import Verdict
from referee.ui.app import FRAMES_PER_S, App
from referee.ui.game.night import NightScene, set_up
from referee.ui.game.start import remembered_night
from referee.video.sources.phone import PHONE, PhoneCamera
from referee.web.phones import Phones
from referee.web.roles import Role
from tools.bench.soak import resident_mb
from tools.phones.chromium import SIDEWAYS, as_camera, chromium, phone

_ROUND_S = 8


def browse(camera: Path, addresses: Sequence[str], done: threading.Event) -> None:
    """The last address is the camera's."""
    with chromium(camera) as browser:
        for address in addresses:
            (page := phone(browser, SIDEWAYS)).goto(address)
        page.click("#start")
        while not done.is_set():
            page.wait_for_timeout(500)


def keep_playing(host: Host) -> None:
    view = host.view
    for played, ask in view.result.questions[:1] if view.phase is Phase.VERDICT else ():
        word = Correction(played.round.number, ask.seat or 1, shot=False)
        if ask.about is About.VERDICT:
            word = Correction(word.round, word.seat, Verdict.WRONG)
        racers = [outcome.seat for outcome in played.asked(About.ORDER)]
        host.do(
            Corrected(tuple(put_in_order(played, racers)) if ask.about is About.ORDER else (word,))
        )
    if view.can_start and view.now_s > _ROUND_S:
        host.do(do.Start())
    elif view.phase is not Phase.RACE or view.now_s > view.round.start_s + _ROUND_S:
        host.do(do.GoOn())


def drawn_delays_s(app: App, host: Host, length_s: float) -> Iterator[float]:
    """Both clocks are this computer's."""
    camera, shown, until_s = host.session.source, None, time.monotonic() + length_s
    assert isinstance(camera, PhoneCamera)
    while (now_s := time.monotonic()) < until_s:
        keep_playing(host)
        frame = host.session.frame
        app.step(now_s)
        if frame and frame is not shown:
            zero_s = (camera._origin_s or 0) - app.phones.site.feed.clock.ours(0)
            yield time.time() - zero_s - (shown := frame).time_s
        time.sleep(max(0, now_s + 1 / FRAMES_PER_S - time.monotonic()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("video", type=Path)
    parser.add_argument("--minutes", type=int, default=20)
    parser.add_argument("--watchers", type=int, default=10)
    options, done = parser.parse_args(), threading.Event()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["REFEREE_HOME"] = folder
        camera = as_camera(options.video, Path(folder, "camera.mjpeg"))
        with App((1280, 720), phones=(phones := Phones("127.0.0.1"))) as app:
            app.remember(camera=PHONE, tutorial_offered=True)
            set_up(app, remembered_night(app))
            (night,) = (scene for scene in app.scenes if isinstance(scene, NightScene))
            phones.open_remote()
            roles = [Role.SCOREBOARD] * options.watchers + [Role.CAMERA]
            arguments = camera, list(map(phones.address, roles)), done
            (browsing := threading.Thread(target=browse, args=arguments)).start()
            try:
                for minute in range(1, options.minutes + 1):
                    delays_s = list(drawn_delays_s(app, night.host, 60))
                    middle_s, slow_s = (
                        statistics.median(delays_s),
                        statistics.quantiles(delays_s, n=20)[-1],
                    )
                    print(
                        f"{minute} min: {resident_mb():.0f} MB, "
                        f"{phones.site.pages[Role.SCOREBOARD]} watchers, "
                        f"round {night.host.view.round.number}, "
                        f"{night.host.session.pace.rate_fps or 0:.0f} frames a second, "
                        f"delay {middle_s:.3f} s, and {slow_s:.3f} s at the 95th percentile",
                        flush=True,
                    )
            finally:
                done.set()
                browsing.join()


if __name__ == "__main__":
    main()
