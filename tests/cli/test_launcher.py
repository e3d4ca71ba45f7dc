"""The entry in each system's launcher. Stand-ins take the place of macOS's and Windows's tools."""

import ctypes
import os
import plistlib
import re
import shutil
import subprocess
import time
from pathlib import Path
from types import SimpleNamespace

import pytest
from PIL import Image

from referee.ui.app import App
from referee.ui.game.start import remembered_night
from referee.ui.launcher import is_in_launcher
from referee.ui.menu import Menu
from tools.driver import Driver

ARGUMENTS = "-P -m referee --no-terminal"
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell")


@pytest.fixture(autouse=True)
def system(monkeypatch, tmp_path):
    """Its Python lies in an awkward folder, and only notes how it was called."""
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    folder = tmp_path / ("Łucja's 100% $HOME" + ' "a\\b"' * (os.name == "posix"))
    folder.mkdir()
    python = folder / "python"
    python.write_bytes(b'#!/bin/sh\necho "$@" > calling; mv calling called; exit 2\n')
    python.chmod(0o755)
    system = SimpleNamespace(platform="linux", executable=str(python))
    monkeypatch.setattr("referee.ui.launcher.sys", system)
    return system


def test_linux_gets_a_desktop_entry_with_an_icon_and_loses_both_again(run, tmp_path, home):
    entry = tmp_path / "desktop" / "applications" / "dexterity-jane-referee.desktop"
    assert str(entry) in run("launcher").err
    assert "Name=Dexterity Jane" in entry.read_text(encoding="utf-8").splitlines()
    with Image.open(home / "icon.png") as icon:
        assert (icon.getpixel((0, 0))[3], icon.getpixel((256, 256))[3]) == (0, 255)
    assert "no longer" in run("launcher", "--remove").err
    assert (entry.exists(), list(home.iterdir())) == (False, [])
    assert "was not" in run("launcher", "--remove").err


@pytest.mark.skipif(
    not (shutil.which("gio") and Path("/proc").exists()), reason="needs GNOME's gio"
)
def test_gnome_starts_the_desktop_entry(run, tmp_path):
    run("launcher")
    subprocess.run(["gio", "launch", next(tmp_path.rglob("*.desktop"))], check=True)
    for _ in range(3000):
        if (tmp_path / "called").exists():
            break
        time.sleep(0.01)
    assert (tmp_path / "called").read_text(encoding="utf-8").strip() == ARGUMENTS


def test_a_place_that_cannot_be_written_is_explained(run, tmp_path):
    (tmp_path / "desktop").touch()
    assert "a file is in the way" in run("launcher", status=2).err


def test_the_menu_offers_it_until_it_is_there_and_the_settings_take_it_out():
    with App((640, 360)) as app:
        driver = Driver(app)
        driver.open(Menu(app, remembered_night(app)))
        driver.click("Add to my apps")
        assert is_in_launcher()
        assert "Add to my apps" not in driver.labels
        driver.click("Settings")
        driver.click("Among this computer’s apps")
    assert not is_in_launcher()


@pytest.fixture
def mac(system, monkeypatch, tmp_path):
    """Compiles and signs as far as a test can tell."""
    system.platform = "darwin"
    mac = SimpleNamespace(app=tmp_path / "Applications" / "Dexterity Jane.app", failure="")

    def run(command, **_):
        if Path(command[0]).name == "osacompile":
            _, _, app, _, mac.script = command
            (app / "Contents" / "Resources").mkdir(parents=True)
            facts = {"CFBundleExecutable": "applet", "CFBundleIconName": "applet"}
            (app / "Contents" / "Info.plist").write_bytes(plistlib.dumps(facts))
            return SimpleNamespace(returncode=0)
        mac.signed = plistlib.loads((command[-1] / "Contents" / "Info.plist").read_bytes())
        return SimpleNamespace(returncode=bool(mac.failure), stderr=mac.failure)

    monkeypatch.setattr("referee.ui.launcher.macos.subprocess", SimpleNamespace(run=run))
    return mac


def test_macos_gets_a_signed_app_that_says_why_it_wants_the_camera(run, mac, monkeypatch):
    run("launcher")
    monkeypatch.setenv("LANGUAGE", "fr")
    run("launcher")
    facts = plistlib.loads((mac.app / "Contents" / "Info.plist").read_bytes())
    assert (facts, facts["CFBundleExecutable"]) == (mac.signed, "applet")
    assert "caméra" in facts["NSCameraUsageDescription"]
    with Image.open(mac.app / "Contents/Resources" / f"{facts['CFBundleIconFile']}.icns") as icon:
        assert icon.format == "ICNS"
    run("launcher", "--remove")
    assert list(mac.app.parent.iterdir()) == []


@posix_only
def test_the_app_starts_the_referee_and_complains_only_if_it_is_gone(run, mac, system, tmp_path):
    run("launcher")
    quoted = re.fullmatch(r'do shell script "((?:[^"\\]|\\.)*)"', mac.script)[1]
    shell = ["sh", "-c", re.sub(r"\\(.)", r"\1", quoted)]
    assert subprocess.run(shell).returncode == 0
    assert (tmp_path / "called").read_text(encoding="utf-8").strip() == ARGUMENTS
    Path(system.executable).unlink()
    assert subprocess.run(shell).returncode != 0


def test_a_failure_on_macos_keeps_the_earlier_app(run, mac):
    run("launcher")
    mac.failure = "no identity"
    assert "no identity" in run("launcher", status=2).err
    assert list(mac.app.parent.iterdir()) == [mac.app]


@pytest.mark.parametrize("options", [(), ("--remove",)])
def test_another_app_of_the_same_name_is_left_alone(run, mac, options):
    (mac.app / "Contents").mkdir(parents=True)
    assert "another app" in run("launcher", *options, status=2).err
    assert (mac.app / "Contents").exists()


def test_windows_gets_a_shortcut_that_opens_no_console(run, system, monkeypatch, tmp_path, home):
    system.platform = "win32"
    pythonw = Path(system.executable).with_name("pythonw.exe")
    pythonw.touch()
    names = {20: "path", 11: "arguments", 17: "icon", 6: "save"}
    given = {}

    def method(place, _name):
        def call(_instance, *arguments):
            given[names.get(place)] = arguments[:1]
            if names.get(place) == "save":
                Path(arguments[0]).write_bytes(b"shortcut")

        return call

    com = SimpleNamespace(CoInitialize=id, CoUninitialize=list, CoCreateInstance=lambda *_: 0)
    shell = SimpleNamespace(
        OleDLL=lambda _: com,
        WinDLL=lambda _: com,
        WINFUNCTYPE=lambda *_: method,
        HRESULT=ctypes.c_long,
    )
    monkeypatch.setattr("referee.ui.launcher.windows._native", shell)
    run("launcher")
    programs = tmp_path / "desktop/Microsoft/Windows/Start Menu/Programs"
    assert [path.name for path in programs.iterdir()] == ["Dexterity Jane.lnk"]
    assert (*given["path"], *given["arguments"]) == (str(pythonw), ARGUMENTS)
    with Image.open(*given["icon"]) as icon:
        assert {(16, 16), (256, 256)} <= icon.info["sizes"]
    run("launcher", "--remove")
    assert list(programs.iterdir()) == list(home.iterdir()) == []


def test_the_window_has_the_class_that_the_desktop_entry_names(run, monkeypatch, tmp_path):
    monkeypatch.setenv("SDL_VIDEO_X11_WMCLASS", "__main__.py")  # as importing Pygame leaves it
    run("launcher")
    with App((640, 360)):
        line = f"StartupWMClass={os.environ['SDL_VIDEO_X11_WMCLASS']}"
    assert line in next(tmp_path.rglob("*.desktop")).read_text(encoding="utf-8").splitlines()
