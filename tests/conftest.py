import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

from referee.i18n import set_language
from tests.deck.tables import taught
from tools.render.decks import NAMES, draw_deck

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"

settings.register_profile("quick", derandomize=True, deadline=None, database=None, max_examples=100)
settings.register_profile("fuzz", deadline=None, database=None, max_examples=20_000)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))

SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has an empty data folder of its own, speaks English, and stays on loopback."""
    monkeypatch.setenv("REFEREE_HOME", str(tmp_path / "home"))
    for launchers in ("XDG_DATA_HOME", "APPDATA"):
        monkeypatch.setenv(launchers, str(tmp_path / "desktop"))
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setenv("REFEREE_BIND", "127.0.0.1")
    set_language("en")
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def _without_a_voice(request, monkeypatch):
    """Only a test that asks for `espeak` speaks."""
    if "espeak" not in request.fixturenames:
        monkeypatch.setattr("referee.speech.engines.find_engine", lambda _language: None)


@pytest.fixture
def espeak():
    return shutil.which("espeak-ng") or pytest.skip("needs espeak-ng")


@pytest.fixture(scope="session")
def shared():
    """The folder of real photos and videos, which is not part of the project."""
    if not SHARED_DATA.is_dir():
        pytest.skip("needs the footage in ../shared/data")
    return SHARED_DATA


@pytest.fixture(scope="session")
def saloon(tmp_path_factory):
    """A folder with the pictures of an unmarked deck, whose left and right are mirror images."""
    draw_deck("saloon", folder := tmp_path_factory.mktemp("saloon"))
    return folder


@pytest.fixture(scope="session")
def saloon_deck(saloon):
    return taught(saloon, NAMES, card_px=90)
