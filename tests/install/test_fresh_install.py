import json
import os

import pytest

from referee.assets import shipped
from tools.fresh_install import mistakes, newest_python


def truth():
    return json.loads(shipped("sample_videos/demo.truth.json").read_bytes())


def script(path, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n", encoding="utf-8")
    path.chmod(0o755)
    return path.resolve()


@pytest.mark.skipif(os.name == "nt", reason="its stand-ins are shell scripts")
def test_the_newest_python_that_works_is_found_on_the_path_or_in_pyenv(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    script(tmp_path / "bin/python3.9", "echo 3 9 18")
    script(tmp_path / "bin/python3.20", "exit 127")
    on_path = script(tmp_path / "bin/python3", "echo 3 12 1")
    assert newest_python() == on_path
    script(tmp_path / "bin/pyenv", f"echo '{tmp_path}/pyenv'")
    in_pyenv = script(tmp_path / "pyenv/versions/3.13.0/bin/python", "echo 3 13 0")
    assert newest_python() == in_pyenv


def test_a_lock_that_is_a_frame_late_is_no_mistake():
    result = truth()
    result["rounds"][0]["players"][0]["lock_s"] += 0.04
    assert list(mistakes(result, truth())) == []


@pytest.mark.parametrize(
    ("key", "value"), [("verdict", "unsure"), ("left", "01010"), ("lock_s", 0.5), ("lock_s", None)]
)
def test_a_wrong_call_is_named(key, value):
    result = truth()
    result["rounds"][0]["players"][1][key] = value
    (mistake,) = mistakes(result, truth())
    assert mistake.startswith(f"Round 1, seat 2: {key} is {value}, not ")


def test_a_game_in_which_nobody_was_seen_is_a_mistake():
    assert "players" in next(mistakes({**truth(), "rounds": []}, truth()))
