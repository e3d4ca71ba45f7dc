"""Standard output and error as shells and launchers leave them."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from referee.cli.main import main
from tests import FOOTAGE

FULL_DISK = Path("/dev/full")


def referee(*arguments, stdout):
    return subprocess.run(
        [sys.executable, "-m", "referee", *arguments],
        stdout=stdout,
        stderr=subprocess.PIPE,
        text=True,
        env=os.environ | {"PYTHONUNBUFFERED": ""},
    )


@pytest.mark.skipif(not FULL_DISK.exists(), reason="needs /dev/full")
@pytest.mark.parametrize("arguments", [("solve", "L-ring"), ("stats", "--csv")])
def test_a_result_sent_to_a_full_disk_is_explained(arguments):
    with FULL_DISK.open("w") as full:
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


def test_commands_run_with_no_streams(monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    assert (main(["solve", "L-ring"]), main(["solve", "L-toe"])) == (0, 2)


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
