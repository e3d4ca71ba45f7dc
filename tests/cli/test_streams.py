"""Standard output and error as shells and launchers leave them."""

import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from referee.cli.main import main
from tests import FOOTAGE

FULL_DISK = Path("/dev/full")


def referee(*arguments, stdout):
    return subprocess.run(
        [sys.executable, "-m", "referee", *arguments],
        stdout=stdout,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        env=os.environ | {"PYTHONUNBUFFERED": ""},
    )


@pytest.mark.skipif(not FULL_DISK.exists(), reason="needs /dev/full")
@pytest.mark.parametrize("arguments", [("solve", "L-ring"), ("stats", "--csv")])
def test_a_result_sent_to_a_full_disk_is_explained(arguments):
    with FULL_DISK.open("w", encoding="utf-8") as full:
        done = referee(*arguments, stdout=full)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)
    assert "the disk is full" in done.stderr


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX pipes")
def test_a_closed_pipe_is_quiet_and_costs_no_report(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    report = tmp_path / "report.html"
    done = referee("judge", FOOTAGE / "mid_fold.mp4", "--report", report, stdout=writer)
    os.close(writer)
    assert done.stderr == f"The report is in {report}\n"
    assert "Player 2" in report.read_text(encoding="utf-8")


@pytest.fixture
def alerts(monkeypatch):
    shown = []
    monkeypatch.setattr(
        "pygame.display.message_box",
        lambda _title, text, _kind: shown.append(" ".join(text.split())),
    )
    return shown


def test_with_no_streams_commands_run_and_errors_get_a_message_box(monkeypatch, alerts):
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    assert (main(["solve", "L-ring"]), alerts) == (0, [])
    assert (main(["solve", "L-toe"]), main(["dance"])) == (2, 2)
    assert ["L-toe" in alerts[0], "dance" in alerts[1]] == [True, True]


def test_a_fault_after_a_click_is_shown_and_written_down(run, monkeypatch, alerts, home):
    monkeypatch.setattr("referee.cli.commands.menu", lambda: 1 / 0)
    run("--no-terminal", status=1)
    assert "ZeroDivisionError" in alerts[0]
    assert str(home / "fault.txt") in alerts[0]
    assert "Traceback" in (home / "fault.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize("platform", ["linux", "darwin", "win32"])
def test_the_system_shows_the_error_when_pygame_cannot(run, monkeypatch, platform):
    shown = []
    user32 = SimpleNamespace(MessageBoxW=lambda *given: shown.append(given[1]))
    monkeypatch.setitem(sys.modules, "referee.ui.message", None)
    monkeypatch.setattr("referee.cli.alert.sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr("referee.cli.alert.ctypes", SimpleNamespace(WinDLL={"user32": user32}.get))
    monkeypatch.setattr("subprocess.run", lambda command: shown.append(command[-1]))
    run("solve", "L-toe", "--no-terminal", status=2)
    assert "L-toe" in shown[0]


@pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell")
def test_no_file_takes_the_place_of_a_closed_stream():
    program = (
        "import os; from referee.cli.main import main; main(['--version']); "
        "os._exit(os.open(os.devnull, os.O_RDONLY))"
    )
    closing = ["sh", "-c", '"$0" -c "$1" >&- 2>&-', sys.executable, program]
    assert subprocess.run(closing).returncode > 2


INTERRUPTING = """
import signal, sys

class Interrupter:
    def find_spec(self, name, *_):
        if name == sys.argv[1]:
            try:
                signal.raise_signal(signal.SIGINT)
            except KeyboardInterrupt:
                if name == "numpy":  # as compiled modules do
                    raise ImportError("initialization failed") from None
                raise

signal.signal(signal.SIGINT, signal.default_int_handler)
sys.meta_path.insert(0, Interrupter())
from referee.cli.main import main
sys.exit(main(["read", "hand.jpg"]))
"""


@pytest.mark.parametrize("loading", ["referee.game", "rich", "typer", "numpy"])
def test_ctrl_c_during_start_up_is_quiet(loading):
    done = subprocess.run([sys.executable, "-c", INTERRUPTING, loading], capture_output=True)
    assert (done.returncode, done.stderr) == (130, b"")


def test_damaged_settings_are_named_in_the_terminal(run, home):
    home.mkdir()
    (home / "settings.json").write_bytes(b'{"format": 1, "sou')
    assert "settings.json is damaged" in run("practice", "--camera", "absent.mp4", status=2).err
