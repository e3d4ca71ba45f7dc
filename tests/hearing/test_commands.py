import csv
import json

import numpy as np
import pytest

from referee.cli.main import main
from referee.records.voices import load_voices
from tests.hearing.speech import ANA, GAP_S, in_a_row, say, takes
from tools.hearing.recordings import write_sound, write_video


def run(*arguments):
    return main([str(argument) for argument in arguments])


def test_teach_listen_and_forget(tmp_path, capsys):
    lesson = write_video(tmp_path / "ana.mp4", [(0, in_a_row(*takes(ANA, "Pow")))], (0, 5))
    game = write_sound(tmp_path / "game.wav", in_a_row(say(ANA, "Pow!", 160)))
    assert run("teach", "voice", "Ana", lesson) == 0
    assert run("listen", tmp_path / "missing.wav", game, "--json") == 2
    line = json.loads(capsys.readouterr().out)
    about = {"t": pytest.approx(GAP_S, abs=0.1), "certainty": pytest.approx(1, abs=0.05)}
    assert line == {"file": str(game), "shouts": [about | {"player": "Ana"}]}

    silence = write_sound(tmp_path / "silence.wav", np.zeros(8000))
    assert run("teach", "voice", "Ana", silence) == 2
    assert run("listen", game) == 0
    assert "sure  Ana" in capsys.readouterr().out

    assert run("teach", "voice", "ANA", "--forget") == 0
    assert run("listen", game) == 0
    assert "no shout" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("teach voice Ana", "Give either a recording or --forget"),
        ("teach voice Ana hiss.wav --forget", "Give either a recording or --forget"),
        ("teach voice Ana --forget", "No shout was taught for Ana"),
        (f"teach voice {'a' * 31} hiss.wav", "can’t be a player’s name"),
        ("teach voice Ana hiss.wav", "No shout was heard"),
        ("teach voice Ana mute.mp4", "has no sound"),
        ("listen notes.mp3", "is not a recording of sound"),
        ("listen empty.wav", "is empty"),
        ("listen .", "is a folder"),
    ],
)
def test_bad_input_is_explained(tmp_path, monkeypatch, capsys, line, cause):
    monkeypatch.chdir(tmp_path)
    write_sound(tmp_path / "hiss.wav", np.random.default_rng(0).uniform(-0.1, 0.1, 8000))
    write_video(tmp_path / "mute.mp4", None, (0, 0.2))
    (tmp_path / "notes.mp3").write_bytes(b"Bang! " * 100)
    (tmp_path / "empty.wav").touch()
    assert run(*line.split()) == 2
    assert cause in capsys.readouterr().err
    assert load_voices() == ()


def test_real_voices_at_a_noisy_table(shared, capsys):
    folder = shared / "voices"
    for name in "ABC":
        assert run("teach", "voice", name, folder / f"{name}.teach.opus") == 0
    assert run("listen", folder / "table.opus", "--json") == 0
    shouts = json.loads(capsys.readouterr().out)["shouts"]
    labels = list(csv.DictReader((folder / "labels.csv").read_text("utf-8").splitlines()))
    hits = [(s, row) for s in shouts for row in labels if abs(s["t"] - float(row["t"])) <= 0.2]
    false = [shout for shout in shouts if all(shout is not hit for hit, _ in hits)]
    assert len(hits) >= 0.9 * len(labels)
    assert sum(shout["player"] == row["player"] for shout, row in hits) >= 0.95 * len(hits)
    assert len(false) <= 3
    assert all(shout["certainty"] < 0.95 for shout in false)
