import itertools
import json
import sys

import pytest

from referee.cli.main import main
from referee.engine import camera_check, doctor
from referee.engine.doctor import Health, run_check
from tests.video.clips import numbered, steady, write_clip
from tests.video.phone import Phone
from tests.video.webcam import MacPermission, Webcam, counting, plug_in


@pytest.fixture(autouse=True)
def brief(monkeypatch):
    monkeypatch.setattr(doctor, "_TRIAL_S", 0.5)
    monkeypatch.setattr(camera_check, "_WATCH_S", 0.1)


def troubles(check, *arguments):
    findings = list(run_check(lambda: check(*arguments)))
    assert all(finding.remedy for finding in findings if finding.health is not Health.OK)
    return [finding.detail for finding in findings if finding.health is not Health.OK]


def test_a_sound_installation_with_no_camera_or_display_has_no_fault(monkeypatch, capsys, home):
    plug_in(monkeypatch)
    assert main(["doctor", "--json"]) == 0
    health = {
        row["subject"]: row["health"] for row in json.loads(capsys.readouterr().out)["checks"]
    }
    assert "fault" not in health.values()
    assert (health["model"], health["video"], health["camera"]) == ("ok", "ok", "warning")
    assert (health["display"], health["sound"]) == ("warning", "warning")
    assert not list(home.iterdir())


def test_faults_come_with_remedies_and_stop_no_other_check(tmp_path, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "referee.ui.checks", None)
    (tmp_path / "junk.task").write_text("junk", encoding="utf-8")
    with Phone(counting(), login="me:other") as phone:
        address = phone.url.replace("//", "//me:s3cret@")
        assert main(["doctor", "--model", str(tmp_path / "junk.task"), "--camera", address]) == 0
    printed = " ".join("".join(capsys.readouterr()).split())
    for expected in ("fault Display", "fault Model", "ok Video", "the right user name"):
        assert expected in printed
    assert "s3cret" not in printed


def test_every_camera_is_checked_even_after_a_busy_one(monkeypatch):
    dim = (numbered(number % 256, (1280, 64)) // 4 for number in itertools.count())
    plug_in(monkeypatch, Webcam(opens=False), Webcam("Dim", dim))
    found = troubles(camera_check.check_cameras, None)
    assert "Camera 0 " in found[0]
    assert found[-1] == "The light is too dim."


@pytest.mark.parametrize(
    ("answer", "wait_s", "found"),
    [
        (MacPermission.ALLOWED, 60, "Its picture is 128×64."),
        (MacPermission.DENIED, 60, "The system does not allow the use of camera 0."),
        (MacPermission.UNDECIDED, 0, "The system is still asking whether the camera may be used."),
    ],
)
def test_the_answer_to_the_prompt_of_macos_is_waited_for(monkeypatch, answer, wait_s, found):
    plug_in(monkeypatch, Webcam(), platform="darwin")
    MacPermission(monkeypatch, *[MacPermission.UNDECIDED] * 3, answer)
    monkeypatch.setattr(camera_check, "_ANSWER_S", wait_s)
    monkeypatch.setattr(camera_check, "_ANSWER_POLL_S", 0)
    assert troubles(camera_check.check_cameras, None)[0] == found


def test_a_small_slow_picture_is_pointed_out(tmp_path):
    clip = write_clip(tmp_path / "a.mp4", steady(5, rate=10))
    assert troubles(camera_check.check_cameras, str(clip)) == [
        "Its picture is 128×64.",
        "It gives 10 frames a second.",
    ]


def test_pygame_beside_pygame_ce_is_named(monkeypatch):
    monkeypatch.setattr(doctor, "_is_installed", lambda package: package.startswith("pygame"))
    assert troubles(doctor.check_packages) == ["pygame and pygame-ce overwrite each other."]


def test_a_log_from_a_newer_version_is_named_and_left_alone(home):
    home.mkdir()
    (home / "log.jsonl").write_text('{"format":99,"kind":"game.began"}\n', encoding="utf-8")
    assert "newer" in troubles(doctor.check_storage)[0]
    assert [file.name for file in home.iterdir()] == ["log.jsonl"]
