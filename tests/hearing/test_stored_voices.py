import json

import numpy as np
import pytest

from referee.club import changes
from referee.club.club import Club
from referee.hearing.impression import FRAMES, SOUND_SIZE, SPEAKER_SIZE, Take
from referee.hearing.voice import Voice
from referee.records.log import Log
from referee.records.storage import NewerFormatError, StorageError
from referee.records.voices import forget_voice, load_voices, save_voice, voices_path


def save(name, mark):
    shapes = (FRAMES, SOUND_SIZE), FRAMES, SPEAKER_SIZE
    take = Take(*(np.full(shape, mark, np.float32) for shape in shapes))
    save_voice(Voice(name, (take, take)))


def marks():
    return {voice.name: float(voice.takes[1].speaker[0]) for voice in load_voices()}


def edit(old, new):
    text = voices_path().read_text("utf-8")
    assert old in text
    voices_path().write_text(text.replace(old, new, 1), "utf-8")
    return voices_path().read_bytes()


@pytest.fixture
def club():
    save("Zoë", 0.25)
    save("Bo", 0.5)
    return Club(Log())


def test_nothing_is_written_until_something_is_taught(home):
    assert (load_voices(), forget_voice("Ana"), home.exists()) == ((), False, False)


def test_a_name_is_the_same_in_any_spelling(club):
    save("ZOE\u0308", 0.75)
    assert marks() == {"Bo": 0.5, "ZOË": 0.75}
    assert forget_voice(" zoë")
    assert marks() == {"Bo": 0.5}


@pytest.mark.parametrize(
    ("to", "expected"),
    [
        pytest.param("Ana", {"Ana": 0.25, "Bo": 0.5}, id="it follows a new name"),
        pytest.param("ZOË", {"ZOË": 0.25, "Bo": 0.5}, id="and a new spelling"),
        pytest.param("bo", {"Bo": 0.5}, id="in a merger, that of the name that stays"),
    ],
)
def test_renaming(club, to, expected):
    changes.rename(club, "zoë", to)
    assert marks() == expected


def test_a_voice_is_forgotten_with_its_player(club):
    assert changes.is_mentioned(club, "bo")
    assert changes.forget(club, "bo") == []
    assert marks() == {"Zoë": 0.25}
    assert not changes.is_mentioned(club, "bo")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        pytest.param("{", "", id="not JSON"),
        pytest.param("taught voices", "taught cards", id="another file"),
        pytest.param('"speaker": "', '"speaker": "AAAA', id="too many numbers"),
        pytest.param('"speaker": "ADQA', '"speaker": "//8A', id="not a number"),
        pytest.param('"takes": [', '"takes": [], "lost": [', id="no takes"),
    ],
)
def test_a_damaged_file_is_named_and_left_alone(club, old, new):
    before = edit(old, new)
    for action in (load_voices, lambda: save("Ana", 1), lambda: forget_voice("Bo")):
        with pytest.raises(StorageError, match=r"voices\.json is damaged.*Move it away"):
            action()
    changes.rename(club, "Zoë", "Ana")
    assert changes.forget(club, "Bo") == [voices_path()]
    assert voices_path().read_bytes() == before


def test_a_newer_file_is_left_alone(club):
    before = edit('"format": 1', '"format": 2')
    with pytest.raises(NewerFormatError):
        save("Ana", 1)
    assert voices_path().read_bytes() == before


def test_features_of_other_weights_are_kept_but_not_used(club):
    edit('"features": "ear-', '"features": "older-')
    save("Ana", 1)
    assert marks() == {"Bo": 0.5, "Ana": 1}
    assert "Zoë" in json.loads(voices_path().read_bytes())["voices"]
