"""The toolkit, and the screens before a game."""

import itertools
import json
import os

import numpy as np
import pygame
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from referee.records.settings import load_settings, settings_path
from referee.ui.address import masked, storable
from referee.ui.app import App, Scene, has_display
from referee.ui.cameras import CameraPicker
from referee.ui.chooser import FileChooser
from referee.ui.game.start import remembered_night
from referee.ui.inputs import InputQueue
from referee.ui.menu import Menu
from referee.ui.sound import Cue, Sounds
from tests.video.phone import Phone
from tools.driver import Driver


class Form(Scene):
    name, size, sent = "Ana", 1, 0

    def show(self, ui):
        self.name = ui.field("Name", ui.rect(0, 0, 400, 60), self.name, 6)
        self.size = ui.choice("Size", ui.rect(0, 100, 400, 60), {1: "S", 2: "M", 3: "L"}, self.size)
        self.sent += ui.button("Send", ui.rect(0, 200, 400, 60), pygame.K_SPACE, primary=True)


def test_the_dummy_driver_is_no_display():
    assert not has_display()


def test_the_keyboard_reaches_every_widget(driver):
    form = driver.open(Form(driver.app))
    for key in ("tab", "down", "left", "down", "return"):
        driver.press(key)
    assert (form.size, form.sent) == (3, 1)


def test_a_field_takes_the_keys_and_is_edited_at_its_caret(driver):
    form = driver.open(Form(driver.app))
    driver.click("Name")
    driver.type("Zo\0e")
    for key in ("space", "left", "delete", "home"):
        driver.press(key)
    driver.type("Miss Jane")
    assert (form.name, form.sent) == ("MissZo", 0)
    driver.press("return")
    assert form.sent == 1


def test_widgets_follow_the_window(driver):
    form = driver.open(Form(driver.app))
    driver.app.window.size = (900, 1000)
    driver.step()
    driver.click("Send")
    assert (driver.app.ui.surface.size, form.sent) == ((900, 1000), 1)


def test_settings_are_remembered():
    with App((640, 360)) as app:
        driver = Driver(app)
        driver.open(Menu(app, remembered_night(app)))
        for label in ("Settings", "Sound", "House rules", "Scoring", "Last round", "Done"):
            driver.click(label)
        driver.click("Language")
    with App((640, 360)) as app:
        driver = Driver(app)
        night = driver.open(Menu(app, remembered_night(app))).night
        assert "Jouer" in driver.labels
        assert (app.sounds.muted, night.setup.rules.scoring) == (True, "winner")
        assert night.plan.last_round == 1


def test_settings_from_a_newer_version_are_left_alone(home):
    home.mkdir()
    settings_path().write_text(
        stored := json.dumps({"format": 2, "sound": "stereo"}), encoding="utf-8"
    )
    with App((640, 360)) as app:
        app.remember(sound=False)
        driver = Driver(app)
        driver.open(Form(app))
        assert "newer version" in driver.text
    assert settings_path().read_text(encoding="utf-8") == stored


def test_sounds_are_skipped_with_no_audio_device(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "absent")
    sounds = Sounds()
    sounds.play(Cue.SHOT)
    assert not sounds.available


def test_every_cue_sounds_unless_muted(driver):
    for muted in (True, False):
        driver.app.remember(sound=not muted)
        for cue in Cue:
            pygame.mixer.stop()
            driver.app.sounds.play(cue)
            assert pygame.mixer.get_busy() != muted


def test_the_chooser_enters_folders_and_lists_only_videos(driver, tmp_path, monkeypatch):
    (tmp_path / "été").mkdir()
    for name in ("Game.MOV", "notes.txt"):
        (tmp_path / "été" / name).touch()
    monkeypatch.chdir(tmp_path)
    chosen = []
    driver.open(FileChooser(driver.app, "Open", chosen.append))
    driver.click(next(label for label in driver.labels if label.startswith("été")))
    assert "notes.txt" not in driver.labels
    driver.click("Game.MOV")
    assert chosen == [tmp_path / "été" / "Game.MOV"]


def test_a_streams_password_is_neither_shown_nor_stored(driver, monkeypatch):
    monkeypatch.setattr("referee.ui.cameras.list_cameras", list)
    noise = np.random.default_rng(0)
    pictures = (noise.integers(0, 255, (90, 160, 3), np.uint8) for _ in itertools.count())
    chosen = []
    with Phone(pictures, login="ana:hunter2") as phone:
        driver.open(CameraPicker(driver.app, chosen.append))
        driver.click("http://192.168.1.20:8080/video")
        for letter in (address := phone.url.replace("//", "//ana:hunter2@")):
            driver.type(letter)
            assert "hu" not in driver.text
        driver.press("return")
        driver.until(lambda: pygame.time.wait(20) and "Use this camera" in driver.labels)
        driver.press("return")
    assert chosen == [address]
    assert load_settings()[0].camera == phone.url


@given(st.text("abc123:/@?=%# ", min_size=1).map("X{}X".format))
@example("X://X")
def test_no_password_survives_masking_or_storing(password):
    for address in (
        f"rtsp://ana:{password}@10.0.0.2:554/live",
        f"ana:{password}@10.0.0.2:8080",
        f"http://10.0.0.2/video?user=ana&pwd={password}",
    ):
        assert "X" not in f"{masked(address)} {storable(address)}"


@pytest.mark.parametrize("camera", ["0", "http://10.0.0.2:8080/video", r"C:\films\game.mp4"])
def test_a_camera_with_no_password_is_shown_and_stored_as_it_is(camera):
    assert masked(camera) == storable(camera) == camera


@pytest.mark.parametrize(
    ("key", "scancode", "meant"),
    [
        pytest.param(pygame.K_KP0, pygame.KSCAN_KP_0, pygame.K_0, id="keypad 0"),
        pytest.param(pygame.K_KP3, pygame.KSCAN_KP_3, pygame.K_3, id="keypad 3"),
        pytest.param(pygame.K_AMPERSAND, pygame.KSCAN_1, pygame.K_1, id="AZERTY"),
    ],
)
def test_a_digit_is_a_digit_wherever_it_is_pressed(key, scancode, meant):
    inputs = InputQueue()
    inputs.add(pygame.Event(pygame.KEYDOWN, key=key, mod=0, scancode=scancode), 1)
    assert inputs.take().key == meant


def test_damaged_settings_are_named_in_the_window_and_can_be_chosen_again(home):
    home.mkdir()
    settings_path().write_text(
        json.dumps({"format": 1, "language": "nl", "sound": "stereo"}), encoding="utf-8"
    )
    with App((640, 360)) as app:
        driver = Driver(app)
        driver.open(Form(app))
        assert "standaard: sound" in " ".join(driver.text.split())
        app.remember(sound=False)
    assert load_settings() == (app.settings, None)


@pytest.mark.parametrize("first_use", [has_display, lambda: App((640, 360)).__exit__()])
def test_windows_hears_of_scaled_screens_before_the_display_starts(monkeypatch, first_use):
    monkeypatch.delenv("SDL_WINDOWS_DPI_AWARENESS", raising=False)
    heard, init = [], pygame.display.init
    monkeypatch.setattr(
        "pygame.display.init",
        lambda: (heard.append(os.environ.get("SDL_WINDOWS_DPI_AWARENESS")), init()),
    )
    first_use()
    assert heard[0] == "permonitorv2"
