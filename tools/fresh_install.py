"""Install the wheel with today's dependencies in a new environment, and judge the sample there.

This shows when a release of another package breaks ours. It needs the standard library only.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
_PYTHON_NAME = re.compile(r"python(3(\.\d+)?)?(\.exe)?")
_TELL_VERSION = """
import ensurepip, sys, sysconfig
assert sys.implementation.name == "cpython" and sys.version_info.releaselevel == "final"
assert not sysconfig.get_config_var("Py_GIL_DISABLED")
print(*sys.version_info[:3])
"""
_CALLS = "seat", "verdict", "left", "right", "bang_hands", "bangs", "aim", "points"
_LOCK_WITHIN_S = 0.2


def pythons() -> Iterator[Path]:
    """Those on the PATH, and those of pyenv."""
    folders = [Path(folder) for folder in os.get_exec_path()]
    if pyenv := shutil.which("pyenv"):
        root = subprocess.run(
            [pyenv, "root"], capture_output=True, encoding="utf-8", errors="replace"
        ).stdout.strip()
        folders += Path(root).glob("versions/*/bin")
    for folder in folders:
        yield from (path for path in folder.glob("python*") if _PYTHON_NAME.fullmatch(path.name))


def version(python: Path) -> tuple[int, ...]:
    """Empty unless it is an ordinary, released CPython that can make an environment."""
    try:
        done = subprocess.run(
            [python, "-c", _TELL_VERSION], capture_output=True, encoding="utf-8", errors="replace"
        )
    except OSError:
        return ()
    return () if done.returncode else tuple(map(int, done.stdout.split()))


def newest_python() -> Path:
    return max(dict.fromkeys(path.resolve() for path in pythons()), key=version)


def install(python: Path, environment: Path) -> Path:
    """Build the wheel and install it in a new environment. Returns the `referee` command."""
    _run(python, "-m", "venv", environment)
    scripts = environment / ("Scripts" if os.name == "nt" else "bin")
    pip = scripts / "python", "-m", "pip"
    with tempfile.TemporaryDirectory() as built:
        _run(*pip, "wheel", "--quiet", "--no-deps", "--wheel-dir", built, ROOT)
        _run(*pip, "install", "--quiet", "--only-binary", ":all:", *Path(built).glob("*.whl"))
    _run(*pip, "freeze")
    return scripts / "referee"


def judge_sample(referee: Path) -> Any:
    with tempfile.TemporaryDirectory() as empty:  # away from the checkout and the user's data
        environment = {**os.environ, "REFEREE_HOME": empty, "PYTHONPATH": ""}
        return json.loads(
            _run(referee, "demo", "--json", cwd=empty, env=environment, stdout=subprocess.PIPE)
        )


def mistakes(result: Any, truth: Any) -> Iterator[str]:
    """Where a judged game differs from its truth."""
    shape, true_shape = ([len(r["players"]) for r in game["rounds"]] for game in (result, truth))
    if shape != true_shape:
        yield f"The rounds have {shape} players, not {true_shape}."
        return
    for judged, true in zip(result["rounds"], truth["rounds"], strict=True):
        for player, expected in zip(judged["players"], true["players"], strict=True):
            wrong = [key for key in _CALLS if player[key] != expected[key]]
            if not _same_time(player["lock_s"], expected["lock_s"]):
                wrong.append("lock_s")
            where = f"Round {true['round']}, seat {expected['seat']}"
            yield from (f"{where}: {key} is {player[key]}, not {expected[key]}." for key in wrong)
    if result["scores"] != truth["scores"]:
        yield f"The scores are {result['scores']}, not {truth['scores']}."


def _same_time(one_s: float | None, other_s: float | None) -> bool:
    if one_s is None or other_s is None:
        return one_s is other_s
    return abs(one_s - other_s) <= _LOCK_WITHIN_S


def _run(*command: str | Path, **options: Any) -> Any:
    done = subprocess.run(command, **options)
    if done.returncode:
        sys.exit(f"`{' '.join(map(str, command))}` ended with status {done.returncode}.")
    return done.stdout


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--python", type=Path, help="use this one, and not the newest")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="leave the environment here")
    options = parser.parse_args()
    python = options.python or newest_python()
    if not (numbers := version(python)):
        parser.error(f"{python} is not a released CPython with the venv module")
    if options.keep and options.keep.exists():
        parser.error(f"{options.keep} exists; name a new folder")
    print(f"Installing on Python {'.'.join(map(str, numbers))}, from {python}", flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        result = judge_sample(install(python, Path(options.keep or scratch).absolute()))
    truth = json.loads((ROOT / "sample_videos" / "demo.truth.json").read_bytes())
    if found := list(mistakes(result, truth)):
        sys.exit("\n".join(found))
    print("The sample game is judged as its truth says.")


if __name__ == "__main__":
    main()
