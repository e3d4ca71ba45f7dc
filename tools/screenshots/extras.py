"""The screens for phones and for shouts. Nothing listens, on the network or to a microphone."""

from collections.abc import Callable, Iterator
from functools import partial
from ipaddress import IPv4Address
from types import SimpleNamespace
from typing import Any, cast

from referee.engine.night.host import Host
from referee.game.shouts import Heard, Shout
from referee.i18n import N_, _
from referee.ui.cameras import CameraPicker
from referee.ui.game.shouts import ShoutsScene, offer_shouts
from referee.ui.phones.codes import CameraCode, RemoteCodes
from referee.ui.phones.usher import SecondPhone
from referee.video.sources.phone import PHONE, PhoneCamera
from referee.web.claims import Claimant
from referee.web.phones import Phones
from tools.driver import Driver

Screen = tuple[str, Callable[[], object]]


class UnreachablePhones(Phones):
    def _listen(self, wanted: object = None) -> None:
        self._shown, self._port = IPv4Address("192.168.178.120"), 8765


def phone_screens(driver: Driver) -> Iterator[Screen]:
    app = driver.app
    app.phones = UnreachablePhones()

    def camera_code(tab: str) -> None:
        with app.phones.open_camera(PHONE) as camera:
            assert isinstance(camera, PhoneCamera)
            driver.open(CameraCode(app, camera))
        driver.click(_(tab))

    def remote_codes(tab: str) -> None:
        app.phones.open_remote()
        driver.open(RemoteCodes(app))
        app.phones.has_remote = False
        driver.click(_(tab))

    def waiting() -> None:
        driver.open(CameraPicker(app, print))
        driver.click(_("Use my phone"))

    for name, tab in (("android", "Android"), ("iphone", "iPhone"), ("help", N_("No page?"))):
        yield f"phone-{name}", partial(camera_code, tab)
        yield f"remote-{name}", partial(remote_codes, tab)
    yield "phone-waiting", waiting
    yield "phone-second", lambda: driver.open(SecondPhone(app, Claimant("", "")))


def shout_screens(driver: Driver, roll_call: Callable[[], Host]) -> Iterator[Screen]:
    def teaching(*, hears: bool) -> None:
        host = roll_call()
        listener, seats = host.session.listener, host.view.seats
        listener.is_hearing, listener.level = hears, 0.1
        listener.heard = Heard((Shout(host.view.now_s, seats[1].player.name, 0.8),))
        listener.voices = [cast(Any, SimpleNamespace(name=seats[0].player.name))]
        driver.open(ShoutsScene(driver.app, host))
        if hears:
            driver.click(_("Teach"), 1)

    def asking() -> None:
        roll_call()
        live = SimpleNamespace(session=SimpleNamespace(is_file=False))
        offer_shouts(driver.app, cast(Host, live))

    yield "listen", asking
    yield "shouts", partial(teaching, hears=True)
    yield "shouts-deaf", partial(teaching, hears=False)
    listener = roll_call().session.listener
    listener.heard, listener.voices = None, ()
    driver.app.quit()
