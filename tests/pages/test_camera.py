"""The camera page, with rendered footage or a test picture as Chromium's camera."""

import json
import statistics

import pytest

from referee.engine.session import Session, State
from referee.observe.advice import Advice
from referee.ruling.observations import Observations
from referee.web.phones import Phones
from referee.web.roles import Role
from tests.pages.conftest import Visitor
from tools.phones.chromium import as_camera
from tools.phones.game import compare, play


@pytest.fixture
def phones():
    with Phones() as phones:
        yield phones


@pytest.fixture
def session(phones):
    with Session(phones.open_camera("phone")) as session:
        yield session.start()


@pytest.fixture
def camera(browser, phones, session):
    camera = Visitor(browser, phones, Role.CAMERA, phones.update)
    camera.see("The picture goes to the laptop")
    camera.look("camera-start")
    camera.tap("Be the camera")
    camera.until(lambda: session.frame)
    return camera


def comes_back(camera, session):
    since_s = session.frame.time_s
    camera.until(
        lambda: session.status.state is State.RUNNING and session.frame.time_s > since_s + 2
    )


def test_it_shows_advice_and_comes_back_from_a_reload_a_call_and_a_lost_laptop(
    camera, session, phones
):
    assert session.frame.size == (1280, 720)
    session.observations = Observations(advice=frozenset([Advice.DARK]))
    camera.see("Add light")
    camera.look("camera-advice")
    camera.page.add_init_script("navigator.getBattery = async () => ({ level: 0.1 });")
    camera.page.add_init_script("delete window.MediaStreamTrackProcessor;")  # as in Safari
    camera.page.reload()
    comes_back(camera, session)
    camera.see("battery is low")
    assert phones.site.is_battery_low
    camera.page.evaluate("picture.srcObject.getTracks()[0].stop()")
    comes_back(camera, session)
    phones.close()
    camera.see("No contact")
    phones.change_network()
    comes_back(camera, session)


def test_it_sends_sound_only_while_the_laptop_listens(camera, session):
    phone = session.source
    assert not phone.take_sounds()
    phone.wants_sound = True
    camera.see("Listening")
    camera.until(lambda: len(phone.sounds) > 15)
    pieces = phone.take_sounds()
    assert max(abs(piece.samples).max() for piece in pieces) > 0.01
    assert abs(pieces[-1].end_s - session.frame.time_s) < 2
    phone.wants_sound = False
    camera.until(lambda: not camera.page.is_visible("#listening"))


def test_a_slow_network_gets_rougher_pictures_of_the_same_size(camera, session):
    camera.page.evaluate(
        """() => {
          const sendNow = window.fetch;
          window.counts = [];
          window.fetch = async (path, options) => {
            if (path !== "upload") return sendNow(path, options);
            const length = new DataView(options.body.buffer).getUint32(0);
            const listed = new TextDecoder().decode(options.body.slice(4, 4 + length));
            counts.push(JSON.parse(listed).pictures.length);
            await new Promise((go) => setTimeout(go, counts.length < 4 ? 2500 : 0));
            return sendNow(path, options);
          };
        }"""
    )
    camera.see("The Wi-Fi is slow")
    comes_back(camera, session)
    assert session.frame.size == (1280, 720)
    assert max(camera.page.evaluate("counts")) <= 60


def test_a_second_phone_waits_and_then_takes_over(browser, camera, phones, session):
    second, claims = Visitor(browser, phones, Role.CAMERA, phones.update), phones.site.claims
    second.tap("Be the camera")
    second.see("Answer the question on the laptop")
    second.until(lambda: claims.asking)
    claims.answer(claims.asking, is_allowed=True)
    camera.see("Another phone is the camera.")
    comes_back(second, session)


def test_a_game_with_delays_and_a_reload_has_no_silent_error(shared, tmp_path):
    """The first three rounds. `python -m tools.phones.game` measures a whole game."""
    video, rounds = shared / "games/table2.mp4", tmp_path / "rounds.csv"
    truth = json.loads(video.with_suffix(".truth.json").read_text(encoding="utf-8"))
    del truth["rounds"][3:]
    lines = [f"{r['start']},{r['start'] + 5.8},{' '.join(r['cards'])}" for r in truth["rounds"]]
    rounds.write_text("\n".join(["start,end,cards", *lines]), encoding="utf-8")
    camera = as_camera(video, tmp_path / "camera.mjpeg", until_s=25)
    found = compare(play(camera, ["play", "--rounds", rounds], 300, reloads_s=[16.3]), truth)
    assert not found.silent
    assert found.right >= 4
    assert statistics.median(found.gap_errors_s) < 0.1
