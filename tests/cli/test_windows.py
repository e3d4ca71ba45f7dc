"""The command line under stand-ins for the shell, the console and the code page of Windows."""

import io
import os
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from referee.cli.main import main
from referee.cli.windows import with_wildcards_expanded

GAME = Path(__file__).parents[1] / "records" / "samples" / "game.jsonl"
STDERR, VIRTUAL_TERMINAL = -12, 4


class Kernel:
    """Only standard error is a console, as in `referee judge game.mp4 > result.txt`."""

    def __init__(self):
        self.modes, self.is_legacy = [3], False
        self.GetStdHandle = lambda number: -number

    def GetConsoleMode(self, handle, mode):
        mode.contents.value = self.modes[-1]
        return handle.value == -STDERR

    def SetConsoleMode(self, _handle, mode):
        self.modes += [] if self.is_legacy else [mode]
        return not self.is_legacy


class Console(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture(autouse=True)
def kernel(monkeypatch, tmp_path):
    kernel = Kernel()
    monkeypatch.setattr("referee.cli.windows.sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr("ctypes.WinDLL", lambda _name: kernel, raising=False)
    monkeypatch.setenv("TERM", "xterm")
    for name in ("PYTHONIOENCODING", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.chdir(tmp_path)
    return kernel


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("read *.jpg --json", "read a[1].jpg b.jpg --json"),
        ("read a[1].j?g none*.png", "read a[1].jpg none*.png"),
        ("judge *.mp4 --players *", "judge game.mp4 --players *"),
        ("play --camera *.mp4", "play --camera *.mp4"),
    ],
)
def test_wildcards_are_expanded_where_files_are_meant(typed, meant):
    for name in ("b.jpg", "a[1].jpg", "game.mp4"):
        Path(name).touch()
    assert with_wildcards_expanded(typed.split()) == meant.split()


def test_a_command_gets_the_files_of_a_wildcard_in_the_home_folder(run, monkeypatch, tmp_path):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    Path("game.mp4").touch()
    assert "game.mp4 is empty" in run("judge", f"~{os.sep}*.mp4", status=2).err


def test_the_classic_console_understands_escape_codes_for_as_long_as_the_run(kernel):
    assert main(["solve", "L-toe"]) == 2
    assert kernel.modes == [3, 3 | VIRTUAL_TERMINAL, 3]


@pytest.mark.parametrize("arguments", [["solve", "L-toe"], ["solve", "--unknown"]])
def test_a_console_that_cannot_understand_them_gets_none(kernel, monkeypatch, arguments):
    kernel.is_legacy = True
    monkeypatch.setattr(sys, "stderr", console := Console())
    assert main(arguments) == 2
    assert "Error" in console.getvalue()
    assert "\x1b" not in console.getvalue()


@pytest.mark.parametrize(
    ("stream", "arguments", "start"),
    [
        ("stdout", ["stats", "--csv"], "\ufeff"),
        ("stdout", ["stats"], ""),
        ("stderr", ["judge", "Łucja.mp4"], "Error"),
    ],
)
def test_redirected_output_is_utf8(home, monkeypatch, stream, arguments, start):
    home.mkdir()
    (home / "log.jsonl").write_bytes(GAME.read_bytes().replace(b'"Bo"', '"Łucja"'.encode()))
    with Path("out").open("w", encoding="cp1252") as file, monkeypatch.context() as windows:
        windows.setattr(sys, stream, file)
        streams = {"stdout": sys.stdout, "stderr": sys.stderr}
        windows.setattr("referee.cli.output.sys", SimpleNamespace(platform="win32", **streams))
        main(arguments)
    text = Path("out").read_text(encoding="utf-8")
    assert text.startswith(start)
    assert "Łucja" in text
