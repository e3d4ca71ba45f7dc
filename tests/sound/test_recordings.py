"""Rendered games with a synthetic sound track, judged from their pixels and their sound."""

import json
import shutil

import numpy as np
import pytest

from referee.cli.main import main
from referee.engine.recorder import Recorder
from referee.game.shouts import Heard, Shout
from referee.hearing.samples import RATE
from referee.records.sidecar import Sidecar, read_sidecar, write_sidecar
from referee.records.voices import save_voice, voices_path
from referee.video.decode.file import VideoFile
from referee.video.decode.sound import has_sound, mono_chunks
from referee.video.sound import SoundPiece
from tests import FOOTAGE
from tests.draw.games import plain_frame
from tools.render.dub import dub, quiet_room

GAME = FOOTAGE / "thumb_up_gun.mp4"
"""Seat 2 has a Bang pose, and does not aim it. Seat 1 aims at seat 2."""
TRUTH = json.loads(GAME.with_suffix(".truth.json").read_text(encoding="utf-8"))["rounds"][0]
SHOUT_S = TRUTH["players"][1]["lock_s"] - 0.8


@pytest.fixture
def video(tmp_path, shout):
    shutil.copy(GAME.with_suffix(".rounds.csv"), tmp_path / "game.rounds.csv")
    return dub(GAME, quiet_room(10, [(SHOUT_S, shout)]), tmp_path / "game.mp4")


def run(capsys, *arguments):
    assert main([*map(str, arguments), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_a_shot_that_is_shouted_and_not_aimed_is_scored_marked_and_recorded(
    video, voice, capsys, tmp_path, monkeypatch
):
    save_voice(voice)
    report, copy = tmp_path / "report.html", tmp_path / "copy.mp4"
    result = run(capsys, "judge", video, "--players", "Bo,Ana", "--report", report)
    (heard,), (round_,) = result["shouts"], result["rounds"]
    assert heard["player"] == "Ana"
    assert heard["t"] == pytest.approx(SHOUT_S, abs=0.1)
    assert [(p["bangs"], p["aim"]) for p in round_["players"]] == [(1, 2), (1, 1)]
    assert not round_["asks"]
    assert "Shouts: Ana (" in report.read_text(encoding="utf-8")
    assert run(capsys, "listen", video)["shouts"] == result["shouts"]

    monkeypatch.setattr("referee.engine.session._CATCH_UP_S", -1)  # so that no frame is waited for
    rounds = video.with_suffix(".rounds.csv")
    live = run(
        capsys,
        "play",
        "--camera",
        video,
        "--rounds",
        rounds,
        "--players",
        "Bo,Ana",
        "--record",
        copy,
    )
    assert live["rounds"][0]["players"] == round_["players"]
    assert live["shouts"] == result["shouts"]
    assert run(capsys, "listen", copy)["shouts"][0]["t"] == pytest.approx(SHOUT_S, abs=0.1)
    assert [shout.player for shout in read_sidecar(copy).heard.shouts] == ["Ana"]


def test_what_was_heard_live_counts_without_the_voices(tmp_path, capsys):
    video = shutil.copy(GAME, tmp_path / "game.mp4")
    sidecar = Sidecar(
        ("Bo", "Ana"), heard=Heard((Shout(SHOUT_S, "Ana", 0.99),), ((0, 10),), ("Bo",))
    )
    write_sidecar(video, sidecar)
    rounds = GAME.with_suffix(".rounds.csv")
    (round_,) = run(capsys, "judge", video, "--rounds", rounds, "--needs-shout")["rounds"]
    assert [player["bangs"] for player in round_["players"]] == [0, 1]


def test_damaged_voices_stop_no_judging(video, capsys, home):
    home.mkdir(exist_ok=True)
    voices_path().write_text("{", encoding="utf-8")
    result = run(capsys, "judge", video)
    assert "voices.json is damaged" in result["warnings"][-1]
    assert not any(shout["player"] for shout in result["shouts"])


@pytest.mark.parametrize("late_s", [0.0, 0.3])
def test_a_live_recording_keeps_its_sound_in_step_through_a_gap(tmp_path, late_s):
    recorder, rate = Recorder(tmp_path / "live.mp4"), 44_100
    for step in range(40):
        time_s = 100 + step / 10
        samples = np.sin(np.arange(rate // 10, dtype=np.float32) / 10) * (step == 30)
        piece = SoundPiece(time_s - late_s, samples, rate)
        recorder.add(plain_frame(size=(64, 36)).at(time_s), [] if 10 <= step < 22 else [piece])
    recorder.close()
    pieces = mono_chunks(recorder.path, RATE)
    loud_s = [t + n / RATE for t, samples in pieces for n in np.flatnonzero(abs(samples) > 0.3)]
    assert (loud_s[0], loud_s[-1]) == pytest.approx((3 - late_s, 3.1 - late_s), abs=0.05)


def test_a_recording_has_no_sound_unless_the_referee_listens(tmp_path):
    recorder = Recorder(tmp_path / "live.mp4")
    recorder.add(plain_frame(size=(64, 36)))
    recorder.close()
    with VideoFile(recorder.path) as video:
        assert not has_sound(video)
