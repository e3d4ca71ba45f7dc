"""What the caller says, when, and in which voice."""

import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.engine.flow.base import Phase
from referee.engine.night import commands as do
from referee.engine.sound_check import check_voices
from referee.game.corrections import Correction
from referee.game.events import Corrected, Undone
from referee.game.pose import Pair
from referee.game.verdict import Verdict
from referee.i18n import set_language
from referee.records.settings import Calling
from referee.speech import engines
from referee.speech.phrases import RATE, Phrases, plain, spoken
from referee.ui.game.night import NightScene
from referee.words.calls import all_calls
from tests.engine.room import Room
from tests.web.table import lock, race
from tools.calls import calls_of, write_calls

HOSTILE = "-v; <break/> $(x)"


@pytest.fixture
def said(driver, monkeypatch):
    """Each call that the speaker is given. An empty one cuts it short."""
    calls = []
    monkeypatch.setattr(driver.app.speaker, "say", lambda texts: calls.append(" ".join(texts)))
    return calls


def started(driver, **choices):
    room = Room(**choices)
    room.host = driver.open(NightScene(driver.app, room.night, room)).host
    room.on_step, driver.frame_s = driver.step, 0.1
    return room.start()


def with_a_fault(room):
    """Bo is first, Ana second, and Cy has the wrong thumb."""
    race(room)
    left, right = target = room.view.round.target
    for post, poses in ((2, target), (1, target), (3, Pair(left.toggled([0]), right))):
        lock(room, post, poses)
    room.wait_for(Phase.VERDICT)
    room.wait(0.3)


def test_a_round_is_counted_down_played_in_silence_and_called(driver, said):
    room = started(driver, first_round=2, last_round=2)
    with_a_fault(room)
    assert said[:4] == ["3.", "2.", "1.", ""]
    (call,) = said[4:]
    assert call.startswith("Fastest hands: Bo! Not quite, Cy. Left thumb should be ")
    assert call.endswith("The scores. Bo. 2 points. Ana. 1 point. Cy. 0 points.")
    room.do(do.GoOn())
    room.wait_for(Phase.OVER)
    assert said[-1].startswith("Bo wins the game! The scores.")


@pytest.mark.parametrize(
    ("calling", "expected"),
    [(Calling.BRIEF, "3.2.1.Fastest hands: Bo! Bo leads."), (Calling.OFF, "")],
)
def test_it_can_be_brief_or_off(driver, said, calling, expected):
    driver.app.remember(caller=calling)
    with_a_fault(started(driver, first_round=2))
    assert "".join(said) == expected


def test_a_correction_is_followed_once_and_the_next_round_cuts_it_short(driver, said):
    room = started(driver, first_round=2)
    with_a_fault(room)
    said.clear()
    room.do(Corrected((Correction(2, 2, Verdict.WRONG),)))
    driver.click("Pause")
    driver.click("Go on")
    room.do(do.Name(3, "Di"))
    assert list(filter(None, said)) == [
        "Correction. Fastest hands: Ana! Sorry, Bo. "
        "The scores. Ana. 2 points. Bo. 0 points. Cy. 0 points."
    ]
    room.do(Undone())
    assert said[-1].startswith("Correction. Fastest hands: Bo! The scores.")
    race(room)
    assert said[-4:] == ["3.", "2.", "1.", ""]


def test_questions_come_first_and_the_winner_waits_for_the_screen(driver, said):
    driver.app.remember(motion=True)
    room = started(driver)
    race(room)
    for post in room.posts:
        lock(room, post, is_doubtful=post == 1)
        room.wait(1)
    assert said[-1] == "Did Ana get it right?"
    driver.press("y")
    room.wait(1)
    assert said[-1] == ""
    room.wait(3)
    assert said[-1].startswith("Ana is first!")


@pytest.mark.parametrize("language", ["en", "fr", "nl"])
def test_every_call_is_made_ahead_and_none_has_the_word_bang(driver, monkeypatch, language):
    driver.app.remember(language=language)
    prepared, late = set(), []
    monkeypatch.setattr(driver.app.speaker, "prepare", lambda texts: prepared.update(texts))
    monkeypatch.setattr(driver.app.speaker, "say", lambda texts: late.extend(set(texts) - prepared))
    room = started(driver, first_round=8)
    for _round in range(3):
        with_a_fault(room)
        room.do(Corrected((Correction(room.view.round.number - 1, 1, shot=True, aim=2),)))
    assert prepared
    assert not late
    assert "bang" not in " ".join(prepared).lower()


def test_a_name_with_nothing_to_pronounce_gives_way_to_the_seat():
    assert "Player 1 is first!" in all_calls(Room(("🤠",)).start().view.result.players, 0)


@pytest.mark.parametrize(
    ("language", "voice", "expected"),
    [
        ("en", "en-gb", f"{HOSTILE} is first!"),
        ("fr", "fr", f"{HOSTILE} remporte la manche\N{NO-BREAK SPACE}!"),
        ("nl", "nl", f"{HOSTILE} is de eerste!"),
    ],
)
def test_a_games_calls_are_written_in_order_and_in_their_language(
    espeak, tmp_path, language, voice, expected
):
    room = Room((HOSTILE, "Bo"), last_round=1).start()
    room.play(1, 2)
    set_language(language)
    texts = list(calls_of(room.view.result))
    assert texts[:4] == ["3.", "2.", "1.", expected]
    write_calls(texts, tmp_path / "calls.wav")
    written, start = (tmp_path / "calls.wav").read_bytes(), 0
    for speech in spoken(engines.Espeak(espeak, voice), texts):
        assert len(speech) > RATE / 10
        start = written.index(speech.tobytes(), start) + speech.nbytes


def test_a_name_is_only_spoken(espeak, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = [HOSTILE, "-v break x", "$(touch x) [[h@l'oU]] \x01500S", "touch x h l'oU 500S"]
    one, same, other, alike = spoken(engines.Espeak(espeak, "en-gb"), names)
    assert np.array_equal(one, same)
    assert np.array_equal(other, alike)
    assert not list(tmp_path.iterdir())


@given(st.text())
def test_no_text_holds_a_sign_that_an_engine_obeys(text):
    assert not set(plain(text)) & set("<>[]&$`\\\n\x01")


@pytest.mark.parametrize(("system", "voice"), [("darwin", "Thomas"), ("win32", "fr")])
def test_the_systems_own_voice_gets_its_text_as_input_alone(espeak, monkeypatch, system, voice):
    """Against a stand-in for the program."""
    runs, listed = (
        [],
        b"Bells  en_US  # Hi\nEddy (French (France)) fr_FR  # Oui\nThomas  fr_FR  # Oui\n",
    )

    def run(command, **options):
        runs.append((command, options["input"]))
        return SimpleNamespace(stdout=listed)

    with monkeypatch.context() as patched:
        patched.setattr(sys, "platform", system)
        patched.setattr(engines.shutil, "which", lambda name: name)
        patched.setattr(subprocess, "run", run)
        engine = engines.find_engine("fr")
        spoken(engine, ["Zoë; x"])
    assert engine.voice == voice
    assert runs[-1][1].decode().strip() == "Zoë x"
    assert "Zo" not in " ".join(runs[-1][0])


def test_the_window_speaks_and_is_cut_short(espeak, driver):
    speaker = driver.app.speaker
    speaker.say(["The scores, and a good deal more to say after them. " * 5, "Ana."])
    speaker._phrases.wait()
    driver.step()
    assert speaker.is_speaking
    speaker.say(())
    assert speaker.is_done


def test_with_no_voice_the_game_goes_on_and_the_doctor_names_the_remedy(driver):
    (phrases := Phrases("en")).prepare(["3."])
    phrases.wait()
    assert not phrases.has_voice
    with_a_fault(started(driver))
    assert driver.app.speaker.is_done
    (finding,) = check_voices()
    assert "no voice" in finding.detail
    assert finding.remedy
