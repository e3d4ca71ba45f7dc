"""Live sound: the yes, the microphone, a lesson at the roll call, and the referee's own voice."""

import sys
from types import SimpleNamespace

import numpy as np
import pytest

from referee.engine.doctor import Health
from referee.engine.listener import Listener
from referee.engine.night import commands as do
from referee.engine.session import Session
from referee.engine.sound_check import check_microphone
from referee.hearing.samples import RATE
from referee.records.voices import load_voices
from referee.ui.game.night import NightScene
from referee.video.sound import ClockOffset, SoundPiece
from referee.video.sources import microphone
from referee.video.sources.camera import Camera
from tests.engine.room import Room
from tools.render.dub import quiet_room


class Played:
    """Sound that comes in as if from a microphone."""

    is_live = True

    def __init__(self, samples, start_s=0.0):
        self._samples, self._start_s, self._given = samples, start_s, 0

    def take(self, until_s):
        start, self._given = self._given, max(0, round((until_s - 1.5 - self._start_s) * RATE))
        piece = SoundPiece(self._start_s + start / RATE, self._samples[start : self._given], RATE)
        return [piece] if len(piece.samples) else []

    def close(self):
        pass


@pytest.fixture
def portaudio(monkeypatch):
    """A stand-in, which lists the streams that are open."""
    streams = []

    def stream(_rate, _block, *, callback, **_options):
        made = SimpleNamespace(callback=callback, start=lambda: streams.append(made))
        made.close = lambda: made in streams and streams.remove(made)
        return made

    fake = SimpleNamespace(
        InputStream=stream,
        PortAudioError=OSError,
        query_devices=lambda kind: {"name": "Desk", "default_samplerate": 16_000.0},
    )
    monkeypatch.setitem(sys.modules, "sounddevice", fake)
    return streams


@pytest.fixture
def roll_call(driver):
    with Session(Camera(0)) as session:
        driver.open(NightScene(driver.app, Room().night, session))
        yield session


def test_the_microphone_is_open_only_after_a_yes_and_the_screen_shows_it(
    portaudio, driver, roll_call
):
    def corner():
        return (
            driver.app.ui.surface.subsurface(driver.app.ui.rect(1252, 0, 28, 28))
            .copy()
            .get_buffer()
            .raw
        )

    before = corner()
    driver.click("Shouts")
    driver.click("No")
    assert not portaudio
    driver.click("Shouts")
    driver.click("Yes, listen")
    assert len(portaudio) == 1
    assert corner() != before
    driver.click("Stop listening")
    assert not (portaudio or driver.app.settings.microphone)
    assert corner() == before


def test_leaving_the_table_closes_the_microphone(portaudio, driver, roll_call):
    driver.app.remember(microphone=True)
    driver.step()
    assert portaudio
    driver.app.pop()
    assert not portaudio


def test_without_portaudio_the_window_says_why_and_goes_on(driver, roll_call, monkeypatch):
    monkeypatch.setitem(sys.modules, "sounddevice", None)
    driver.app.remember(microphone=True)
    driver.step(2)
    assert "needs PortAudio" in driver.text
    assert "Roll call" in driver.text
    (finding,) = check_microphone(may_listen=True)
    assert finding.health is Health.WARNING
    assert "Install" in finding.remedy


def test_the_doctor_opens_the_microphone_only_with_a_yes(portaudio, monkeypatch):
    opened = []
    monkeypatch.setattr(
        "referee.engine.sound_check.time.sleep", lambda _s: opened.extend(portaudio)
    )
    assert "--listen" in next(check_microphone(may_listen=False)).detail
    assert not opened
    assert "only silence" in next(check_microphone(may_listen=True)).detail
    assert opened
    assert not portaudio


def test_samples_keep_their_times_when_the_callback_is_late(portaudio, monkeypatch):
    now_s = [50.0]
    monkeypatch.setattr(microphone, "time", SimpleNamespace(perf_counter=lambda: now_s[0]))
    (frames := ClockOffset(1)).note(0, 40.0)
    source = microphone.Microphone(frames)
    for step, late_s in enumerate((0, 0.2, 0.15, 0.1, 0.05, 0), 1):
        now_s[0] = 50 + step / 20 + late_s
        portaudio[0].callback(np.zeros((800, 1)), 800, None, SimpleNamespace(input_overflow=False))
    assert [p.time_s for p in source.take(0)] == pytest.approx([10 + n / 20 for n in range(6)])


def test_a_shout_is_taught_at_the_roll_call_follows_its_seat_and_is_kept(driver, lesson):
    driver.app.remember(microphone=True)
    room = Room(("", "Bo"))
    room.host = driver.open(NightScene(driver.app, room.night, room)).host
    room.listener.sound = Played(np.concatenate([quiet_room(1, []), lesson]))
    room.on_step = lambda: (room.listener.catch_up(room.now_s), driver.step())
    room.wait(0.5)
    driver.click("Shouts")
    driver.click("Teach")
    assert "Player 1, shout three times" in driver.text
    room.wait(7)
    assert [seat.has_voice for seat in room.view.seats] == [True, False]
    driver.click("Done")
    room.do(do.Name(1, "Ana"))
    assert not load_voices()
    room.start()
    assert [voice.name for voice in load_voices()] == ["Ana"]
    room.do(do.CountAgain())
    driver.click("Shouts")
    driver.click("Forget")
    assert not load_voices()


@pytest.mark.parametrize(("is_speaking", "heard"), [(False, ["Ana"]), (True, [])])
def test_nothing_counts_as_a_shout_while_the_referee_speaks(voice, shout, is_speaking, heard):
    listener = Listener()
    listener.sound, listener.voices = Played(quiet_room(4, [(2, shout)])), [voice]
    for step in range(60):
        if is_speaking and 20 <= step <= 24:
            listener.hush(step / 10)
        listener.catch_up(step / 10)
    assert [shout.player for shout in listener.heard.shouts] == heard
    assert (listener.heard.pending_s, listener.is_hearing) == (None, False)  # the sound has ended


def test_a_muted_microphone_is_no_witness():
    listener = Listener()
    listener.sound = Played(np.zeros(RATE, np.float32))
    listener.catch_up(1)
    assert (listener.heard, listener.is_hearing) == (None, False)
