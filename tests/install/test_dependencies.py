"""What each system is told to install. `tools/platforms.py` checks that the wheels exist."""

import tomllib

import pytest
from packaging.requirements import Requirement

from tools.platforms import PROJECT, PYTHONS

DECLARED = tomllib.loads(PROJECT.read_text(encoding="utf-8"))["project"]
NEEDED = [Requirement(line) for line in DECLARED["dependencies"]]
EXTRA = [
    Requirement(line) for lines in DECLARED["optional-dependencies"].values() for line in lines
]


@pytest.mark.parametrize("python", PYTHONS)
@pytest.mark.parametrize(
    ("system", "machine", "expected"),
    [
        ("win32", "AMD64", "ai-edge-litert mediapipe opencv-python"),
        ("win32", "ARM64", "ai-edge-litert opencv-python"),
        ("darwin", "x86_64", "opencv-python-headless"),
        ("darwin", "arm64", "ai-edge-litert mediapipe opencv-python-headless"),
        ("linux", "x86_64", "ai-edge-litert mediapipe opencv-python-headless"),
        ("linux", "aarch64", "ai-edge-litert opencv-python-headless"),
    ],
)
def test_each_system_gets_one_opencv_and_the_runtimes_made_for_it(
    python, system, machine, expected
):
    here = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    names = [need.name for need in NEEDED if not need.marker or need.marker.evaluate(here)]
    runtimes = [name for name in names if name.startswith(("ai-edge", "mediapipe", "opencv"))]
    if python == "3.15":
        expected = expected.removeprefix("ai-edge-litert ")
    assert runtimes == expected.split()


def test_every_dependency_is_bounded_on_both_sides():
    for need in NEEDED + EXTRA:
        signs = {bound.operator for bound in need.specifier}
        assert signs == {"=="} or signs >= {">=", "<"}, need
