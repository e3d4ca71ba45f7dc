"""Check that the dependencies resolve to wheels on each system, and find its lowest version.

    python tools/platforms.py

It needs uv, installs nothing, and prints the figures of docs/install.md.
"""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import product
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent / "pyproject.toml"
PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
_MACOS = ("12", "13", "14", "15")
_GLIBC = ("17", "28", "31", "35")
_RUNTIMES = ("mediapipe", "ai-edge-litert", "opencv-python", "opencv-python-headless")


@dataclass(frozen=True, slots=True)
class Release:
    """One version of a system, as uv is told of it."""

    name: str
    platform: str
    macos: str = ""


def _windows(machine: str) -> list[Release]:
    return [Release("any version", f"{machine}-pc-windows-msvc")]  # its wheels name none


def _macos(machine: str) -> list[Release]:
    return [Release(f"macOS {n}", f"{machine}-apple-darwin", f"{n}.0") for n in _MACOS]


def _linux(machine: str) -> list[Release]:
    return [Release(f"glibc 2.{n}", f"{machine}-manylinux_2_{n}") for n in _GLIBC]


SYSTEMS = {
    f"{system} {label}": releases(machine)
    for system, releases in (("Windows", _windows), ("macOS", _macos), ("Linux", _linux))
    for label, machine in (("x86-64", "x86_64"), ("ARM", "aarch64"))
}


def resolve(uv: str, release: Release, python: str) -> subprocess.CompletedProcess[str]:
    target = ["--python-platform", release.platform, "--python-version", python]
    plain = ["--quiet", "--no-header", "--no-annotate"]
    return subprocess.run(
        [uv, "pip", "compile", PROJECT, "--only-binary", ":all:", *target, *plain],
        env={**os.environ, "MACOSX_DEPLOYMENT_TARGET": release.macos},
        capture_output=True,
        encoding="utf-8",
    )


def lowest(uv: str, system: str, python: str) -> tuple[bool, str]:
    """Whether any release of the system has every wheel; the first that has, or why none has."""
    for release in SYSTEMS[system]:
        done = resolve(uv, release, python)
        if not done.returncode:
            pins = [pin for pin in done.stdout.split() if pin.partition("==")[0] in _RUNTIMES]
            return True, f"{release.name:12} {' '.join(pins)}"
    return False, f"does not resolve\n{done.stderr}"


def main() -> None:
    uv = shutil.which("uv") or sys.exit("This check needs uv. Install it with `pip install uv`.")
    cases, failures = list(product(SYSTEMS, PYTHONS)), 0
    with ThreadPoolExecutor(4) as pool:
        answers = pool.map(lambda case: lowest(uv, *case), cases)
        for (system, python), (resolves, detail) in zip(cases, answers, strict=True):
            print(f"{system:15} Python {python}  {detail}", flush=True)
            failures += not resolves
    sys.exit(1 if failures else 0)


if __name__ == "__main__":
    main()
