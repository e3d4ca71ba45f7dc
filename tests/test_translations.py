"""Every text of the screens is in every language, with the same fields."""

import re
from pathlib import Path

import pytest
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po

import referee
from referee import i18n


def forms(message):
    return (message,) if isinstance(message, str) else tuple(message)


def fields(texts):
    return set(re.findall(r"{(\w+)", " ".join(texts)))


@pytest.fixture(scope="module")
def used():
    return {forms(found[2])[0] for found in extract_from_dir(Path(referee.__file__).parent)}


@pytest.mark.parametrize("language", ["fr", "nl"])
def test_the_catalogues_hold_just_what_the_screens_say(language, used):
    translated = {}
    for path in (i18n.CATALOGUES / language).glob("*.po"):
        with path.open("rb") as file:
            for message in filter(lambda message: message.id, read_po(file)):
                english, texts = forms(message.id), forms(message.string)
                assert all(texts)
                assert fields(texts) == fields(english), english
                assert translated.setdefault(english[0], texts) == texts, f"two for {english}"
    assert translated.keys() == used


@pytest.mark.parametrize(
    ("setting", "code"), [("fr_BE.UTF-8", "fr"), ("nl:en", "nl"), ("ja", "en")]
)
def test_the_systems_language_is_used_if_the_screens_speak_it(monkeypatch, setting, code):
    monkeypatch.setenv("LANGUAGE", setting)
    i18n.set_language(None)
    assert i18n.language() == code
    assert (i18n._("Calibrate") == "Calibrate") is (code == "en")
