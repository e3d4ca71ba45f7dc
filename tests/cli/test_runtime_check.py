"""What the doctor says of the runtime and of OpenCV's build, on systems that we lack."""

import json
import sys
from importlib.util import find_spec
from types import SimpleNamespace

import pytest

from referee.cli.main import main
from referee.engine import doctor, runtime_check
from referee.engine.doctor import Health, run_check


@pytest.fixture(autouse=True)
def without_mediapipe(monkeypatch):
    monkeypatch.delenv("REFEREE_RUNTIME", raising=False)
    monkeypatch.setitem(sys.modules, "mediapipe", None)


def pretend(monkeypatch, system, machine="x86_64", python=(3, 13)):
    monkeypatch.setattr(runtime_check, "sys", SimpleNamespace(platform=system, version_info=python))
    monkeypatch.setattr(runtime_check, "platform", SimpleNamespace(machine=lambda: machine))


def finding():
    (only,) = run_check(runtime_check.check_runtime)
    return only


@pytest.mark.skipif(not find_spec("ai_edge_litert"), reason="needs LiteRT")
def test_litert_alone_is_named_and_no_worry():
    assert finding() == doctor.Finding(
        Health.OK, "Hands are found with LiteRT and read with LiteRT."
    )


@pytest.mark.parametrize(
    ("system", "remedy"), [("win32", "Visual C++"), ("darwin", "macOS"), ("linux", "again")]
)
def test_a_litert_that_wont_load_gets_its_systems_remedy(monkeypatch, system, remedy):
    def interpreter(**_):
        raise ImportError("DLL load failed")

    pretend(monkeypatch, system)
    broken = SimpleNamespace(Interpreter=interpreter)
    monkeypatch.setitem(sys.modules, "ai_edge_litert.interpreter", broken)
    found = finding()
    assert found.health is Health.WARNING
    assert "read with OpenCV" in found.detail and "DLL load failed" in found.detail
    assert remedy in found.remedy


@pytest.mark.parametrize(
    ("computer", "remedy"),
    [
        (("darwin", "x86_64", (3, 15)), "Intel Macs"),
        (("darwin", "arm64", (3, 15)), "Python 3.14 or older"),
        (("linux", "aarch64", (3, 14)), doctor.REINSTALL),
    ],
)
def test_an_absent_litert_is_advised_only_where_it_can_be_had(monkeypatch, computer, remedy):
    pretend(monkeypatch, *computer)
    monkeypatch.setitem(sys.modules, "ai_edge_litert.interpreter", None)
    found = finding()
    assert "not installed" in found.detail and remedy in found.remedy


@pytest.mark.parametrize(("value", "health"), [("opencv", "warning"), ("gpu", "fault")])
def test_the_variable_is_named_when_it_is_the_cause(monkeypatch, capsys, value, health):
    monkeypatch.setenv("REFEREE_RUNTIME", value)
    monkeypatch.setattr(doctor, "check_speed", lambda model: iter(()))
    monkeypatch.setattr(doctor, "check_model", lambda model: iter(()))
    assert main(["doctor", "--json", "--camera", "absent.mp4"]) == 0
    rows = json.loads(capsys.readouterr().out)["checks"]
    (row,) = (row for row in rows if row["subject"] == "runtime")
    assert row["health"] == health
    assert "REFEREE_RUNTIME" in row["detail"] and "nset" in row["remedy"]


@pytest.mark.parametrize(
    ("system", "installed", "said"),
    [
        ("win32", {"opencv-python"}, "No installed package overwrites"),
        ("linux", {"opencv-python-headless"}, "No installed package overwrites"),
        ("win32", {"opencv-python-headless"}, "lacks Media Foundation"),
        ("win32", {"opencv-python", "opencv-python-headless"}, "overwrite each other"),
        ("win32", {"opencv-python", "opencv-contrib-python"}, "overwrite each other"),
    ],
)
def test_each_system_wants_its_own_opencv_and_no_other(monkeypatch, system, installed, said):
    monkeypatch.setattr(doctor, "sys", SimpleNamespace(platform=system))
    monkeypatch.setattr(doctor, "_is_installed", installed.__contains__)
    (found,) = doctor.check_packages()
    assert said in found.detail
