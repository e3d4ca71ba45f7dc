"""A phone's uploads become frames with the times of their capture."""

import contextlib
import itertools
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.engine.session import Session
from referee.errors import RefereeError
from referee.game.lock import Round
from referee.ruling.observations import Observations, Seat
from referee.ui.cameras import CameraPicker
from referee.video.sources.faults import Fault
from referee.video.sources.phone import PhoneCamera, PhoneFeed, PhonePicture
from referee.video.sources.phone_clock import PhoneClock
from referee.web import claims
from referee.web.roles import Role
from referee.web.uploads import Upload
from tests.web.client import Client, jpeg, upload

NOON_S = 1_800_000_000


@pytest.fixture
def camera(client):
    camera = client(Role.CAMERA)
    assert camera.claim() == "granted"
    return camera


def taken(phones, count):
    return list(itertools.islice(phones.site.feed.camera, count))


def test_times_count_from_the_first_capture_and_a_repeated_upload_adds_nothing(phones, camera):
    first = {NOON_S + n / 20: jpeg(seed=n) for n in range(3)}
    camera.send(upload(first))
    camera.send(upload(first | {NOON_S + 0.5: jpeg(seed=9)}))
    assert [frame.time_s for frame in taken(phones, 4)] == [0, 0.05, 0.1, 0.5]


def test_a_shrunken_picture_gets_the_cameras_size_back(phones, camera):
    camera.send(upload({1: jpeg((256, 144)), 2: jpeg((128, 72))}, size=(256, 144)))
    whole, shrunken = (frame.rgb().astype(int) for frame in taken(phones, 2))
    assert np.abs(whole - shrunken).mean() < 10


def test_sound_comes_on_the_frames_clock(phones, camera):
    samples = np.full(800, 2**14, "<i2").tobytes()
    camera.send(upload({NOON_S: jpeg()}, sounds=[(NOON_S + 0.25, samples)]))
    taken(phones, 1)
    (piece,) = phones.site.feed.camera.take_sounds()
    assert (piece.time_s, piece.end_s, piece.samples[0]) == pytest.approx(
        (0.25, 0.3, 0.5), abs=1e-3
    )


@given(st.lists(st.tuples(st.floats(0.01, 5), st.floats(0, 1.5), st.booleans()), min_size=2))
def test_no_delay_and_no_reload_changes_an_interval(steps):
    clock, phone_s, offsets_s = PhoneClock(), 5000.0, []
    for interval_s, delay_s, is_reloaded in steps:
        phone_s += interval_s
        if is_reloaded:
            clock.change_page(is_same_phone=True)
        clock.check(phone_s, phone_s - 4000 + delay_s)
        offsets_s.append(clock.stamp(phone_s) - phone_s)
    assert max(offsets_s) - min(offsets_s) < 1e-6


@pytest.mark.parametrize(("jump_s", "same"), [(-3600, True), (-3, True), (3600, True), (1, False)])
def test_another_clock_goes_on_from_now_after_a_gap(jump_s, same):
    clock = PhoneClock()
    clock.check(5000, 10)
    assert clock.stamp(5000) == 10
    clock.change_page(is_same_phone=same)
    clock.check(5001 + jump_s, 11)
    assert clock.stamp(5000.1 + jump_s) is None
    assert clock.stamp(5001 + jump_s) == 11


@given(st.integers(0, 1500), st.binary(min_size=1, max_size=8))
def test_no_damage_gets_past_as_anything_but_a_refusal(place, damage):
    body = bytearray(upload({1: jpeg()}))
    body[place : place + len(damage)] = damage
    with contextlib.suppress(RefereeError):
        (picture,), _sounds = Upload.parse(bytes(body)).decode()
        assert picture.frame.rgb().shape[2] == 3


def fed(angles):
    feed = PhoneFeed()
    session = Session(PhoneCamera(feed))
    for number, angle in enumerate(angles):
        (picture,), _sounds = Upload.parse(upload({number: jpeg(seed=number)})).decode()
        feed.add([PhonePicture(picture.frame, angle)], [], 0)
    return session


def test_a_phone_that_is_turned_over_in_a_game_is_lost_until_it_is_turned_back():
    with fed([90, 270, 90]) as session:
        faults = []
        for frame in itertools.islice(session.source, 3):
            faults.append(getattr(session._in_shape(frame), "fault", None))
            session.holds_shape, session.observations = True, Observations(seats=(Seat(1, 0, 0),))
    assert faults == [None, Fault.TURNED, None]


@pytest.mark.parametrize(("last", "ends_s"), [(Round(2, 3.0), 13), (Round(2, 3.0, end_s=5.0), 6)])
def test_a_run_from_a_rounds_file_ends_with_its_last_round(last, ends_s):
    with fed([0] * 20) as session:
        session.end_after([Round(1, 1.0), last])
        assert session.start().wait(60)
        assert session.frame.time_s == ends_s


def test_the_present_is_later_than_a_frame_that_was_long_on_its_way(monkeypatch):
    now_s = [100.0]
    monkeypatch.setattr(
        "referee.engine.session.time", SimpleNamespace(perf_counter=lambda: now_s[0])
    )
    with fed([0, 0]) as session:
        for frame in itertools.islice(session.source, 2):
            now_s[0] += 1.4
            session._show(frame)
        assert (session.frame.time_s, session.now_s) == (1, 1.4)


def test_frames_that_come_in_a_burst_hurry_the_referee_only_once_they_have_waited(monkeypatch):
    now_s = [100.0]
    monkeypatch.setattr(
        "referee.engine.session.time", SimpleNamespace(perf_counter=lambda: now_s[0])
    )
    with fed([0, 0]) as session:
        first, second = itertools.islice(session.source, 2)
        session._show(first)
        session._show(second)
        assert not session._is_behind(first)
        now_s[0] += 0.5
        assert session._is_behind(first)


def test_a_reload_takes_over_from_its_own_earlier_page(client, camera):
    again = client(Role.CAMERA)
    assert again.claim() == "granted"
    assert (camera.send(upload({})), again.send(upload({}))) == (409, 204)


def test_only_the_same_phone_takes_over_from_a_page_that_fell_silent(client, camera, monkeypatch):
    camera.send(upload({1: jpeg()}))
    assert client(Role.CAMERA).claim(tab="new") == "waiting"
    monkeypatch.setattr(claims, "_SILENT_S", -1)
    assert client(Role.CAMERA).claim("other") == "waiting"
    assert client(Role.CAMERA).claim(tab="new") == "granted"


@pytest.fixture
def chooser(driver, monkeypatch):
    """The camera chooser, with its code on the screen."""
    monkeypatch.setattr(claims, "_SILENT_S", 600)
    chosen = []
    driver.app.remember(mirrored=True)
    driver.open(CameraPicker(driver.app, chosen.append))
    assert not driver.app.phones.is_listening
    driver.click("Use my phone")
    return SimpleNamespace(chosen=chosen, address=driver.app.phones.address(Role.CAMERA))


def test_the_code_on_the_screen_makes_a_phone_the_camera(driver, chooser):
    import cv2
    import pygame

    driver.app.window.size = 1280, 720
    driver.step(2)
    pixels = pygame.surfarray.array3d(driver.app.ui.surface).swapaxes(0, 1)[90:560, 20:490].copy()
    assert cv2.QRCodeDetectorAruco().detectAndDecode(pixels)[0] == chooser.address
    driver.click("No page?")
    assert "guest network" in driver.text
    assert driver.app.settings.mirrored  # that is still the last camera's
    phone = Client(chooser.address)
    phone.claim()
    phone.send(upload({1: jpeg()}, is_battery_low=True))
    driver.until(lambda: chooser.chosen)
    assert chooser.chosen == ["phone"] == [driver.app.settings.camera]
    assert not driver.app.settings.mirrored


@pytest.mark.parametrize(
    ("answer", "standing", "status"),
    [("Use the other", "granted", 409), ("Keep the first", "refused", 204)],
)
def test_a_second_phone_needs_a_yes(driver, chooser, answer, standing, status):
    first, second = Client(chooser.address), Client(chooser.address)
    first.claim()
    assert second.claim("other") == "waiting"
    assert second.send(upload({1: jpeg()})) == 409
    driver.until("A second phone")
    driver.click(answer)
    assert second.claim("other") == standing
    assert first.send(upload({})) == status
