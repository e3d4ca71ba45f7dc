import json
from datetime import date

import pygame
import pytest

from referee.cli.main import main
from referee.engine.session import Session
from referee.engine.setup import Setup
from referee.game.lock import Reading
from referee.game.pose import Pair, Side
from referee.i18n import LANGUAGES, set_language
from referee.practice.drill import DrillPhase
from referee.records.plan import Mode, Opponent, PracticePlan
from referee.records.profiles import load_profile
from referee.records.settings import Settings, load_settings
from referee.ui import cameras
from referee.ui.app import App
from referee.ui.practice import camera
from referee.ui.practice.scene import PracticeScene, Terms
from referee.video.decode.file import VideoFile
from referee.video.sources.devices import Device
from tests import FOOTAGE
from tools.driver import Driver
from tools.pupil import Pupil, coach_for
from tools.screenshots.checks import layout_faults
from tools.screenshots.practice import LESSON, LESSON_SEED, Studio

PHONE = "http://127.0.0.1:8080/video"
ENDINGS = {
    PracticePlan(mode=Mode.LEARN): "Lesson done!",
    PracticePlan(mode=Mode.CLASSIC): "Well played!",
    PracticePlan(mode=Mode.CLASSIC, opponent=Opponent.SLOW): "You win!",
    PracticePlan(mode=Mode.SPRINT): "Time!",
    PracticePlan(mode=Mode.WEAK_SPOTS, hand=Side.LEFT): "15 right locks",
}


@pytest.fixture
def driver(history):
    with App((640, 360)) as app:
        yield Driver(app)


@pytest.mark.parametrize("plan", ENDINGS, ids=ENDINGS.values())
def test_a_mode_is_played_to_its_end_and_the_next_run_starts_with_no_key(driver, plan):
    studio = Studio(driver, plan, Pupil())
    studio.until(DrillPhase.FINISHED)
    assert ENDINGS[plan] in driver.text
    studio.until(DrillPhase.DEALT)
    assert studio.drill.round.number == 1


def test_only_learn_gives_hints(driver):
    for mode in Mode:
        Studio(driver, PracticePlan(mode=mode), Pupil()).until(DrillPhase.DEALT)
        assert ("Fold your" in driver.text) == (mode is Mode.LEARN)
        assert "The target" not in driver.text


@pytest.mark.parametrize("mode", [Mode.LEARN, Mode.CLASSIC])
def test_a_lessons_hint_is_spoken_once_to_a_pupil_who_is_stuck(driver, monkeypatch, mode):
    said = []
    monkeypatch.setattr(driver.app.speaker, "say", said.extend)
    studio = Studio(driver, PracticePlan(mode=mode), Pupil(card_s=60))
    studio.until(DrillPhase.DEALT)
    shown = driver.text.split("\n")
    for _ in range(12):
        studio.session.advance(studio.session.frame.time_s + 0.5)
        driver.step()
    assert len(said) == (mode is Mode.LEARN)
    assert set(said) <= set(shown)


def test_a_miss_shows_both_pairs_of_hands_and_the_cause(driver):
    pupil = Pupil(answer=lambda round_: Pair(*map(Reading.of, round_.target.swapped())))
    Studio(driver, PracticePlan(mode=Mode.CLASSIC), pupil).until(DrillPhase.JUDGED)
    assert {"You showed", "The target", "Left and right swapped."} <= set(driver.text.split("\n"))


def test_mode_and_options_are_remembered(driver):
    studio = Studio(driver, PracticePlan(), Pupil())
    for label in ("Sprint", "Options", "Hands", "Name"):
        driver.click(label)
    driver.type("Zoë")
    driver.press("return")
    plan = PracticePlan("Zoë", Mode.SPRINT, hand=Side.LEFT)
    assert load_settings()[0].practice == studio.drill.plan == plan
    assert "Show your left hand" in driver.text


def test_with_no_webcam_the_options_still_lead_to_a_camera(driver, monkeypatch):
    monkeypatch.setattr(cameras, "list_cameras", list)
    scene = Studio(driver, PracticePlan(), Pupil()).scene
    for label in ("Options", "Another camera"):
        driver.click(label)
    assert "Use my phone" in driver.text
    driver.scene._camera = "93"
    driver.scene._choose()
    settings = load_settings()[0]
    assert (scene.session.source.name, settings.practice_camera) == ("93", 93)
    assert settings.camera is None


@pytest.mark.parametrize(
    ("devices", "chosen", "profile"),
    [([], PHONE, "overhead"), ([Device(0, "Built in", "")], "0", "laptop")],
)
def test_with_no_webcam_practice_uses_the_tables_camera(monkeypatch, devices, chosen, profile):
    monkeypatch.setattr(camera, "list_cameras", lambda: devices)
    settings = Settings(camera=PHONE)
    assert camera.practice_camera(settings) == chosen
    assert camera.setup_at(chosen, settings).profile.name == profile


def test_the_daily_challenge_ends_in_a_ranking_and_a_line_to_paste(driver, history, monkeypatch):
    copied = []
    monkeypatch.setattr(pygame.scrap, "put_text", copied.append)
    Pupil(card_s=0.2).play(coach_for(history, PracticePlan("Bo", Mode.DAILY)))
    Studio(driver, PracticePlan("Ana", Mode.DAILY), Pupil()).until(DrillPhase.FINISHED)
    assert driver.text.index("Bo") < driver.text.index("Ana")
    driver.click("Copy for your friends")
    assert copied[0].startswith(f"Dexterity Jane {date.today()} {'✅' * 10} ")


def test_the_summary_leads_to_what_it_proposes(driver):
    studio = Studio(driver, PracticePlan("Ana", Mode.CLASSIC, Opponent.SLOW), Pupil())
    studio.until(DrillPhase.FINISHED)
    driver.click("Try next: Classic · Steady Sue")
    assert studio.scene.coach.plan.opponent is Opponent.STEADY


def test_play_waits_while_another_screen_is_open(driver):
    studio = Studio(driver, PracticePlan(mode=Mode.SPRINT), Pupil())
    studio.until(DrillPhase.DEALT)
    driver.click("Progress")
    studio.session.advance(100)
    driver.press("escape")
    studio.until(DrillPhase.ARMING)
    assert studio.drill.attempts == []
    assert studio.drill.clock_s < 1


def test_practice_goes_on_when_the_history_cannot_be_written(home, driver):
    home.write_text("a file in the way", encoding="utf-8")
    studio = Studio(driver, PracticePlan(), Pupil())
    studio.until(DrillPhase.FINISHED)
    assert "Can't write" in driver.text
    assert len(studio.drill.attempts) == 5


@pytest.mark.parametrize("language", LANGUAGES)
def test_nothing_overlaps_or_is_cut(driver, language):
    set_language(language)
    studio = Studio(
        driver, PracticePlan("Maximiliana Wolkenstein-Bauers", Mode.CLASSIC), Pupil(slips=1)
    )
    studio.until(DrillPhase.JUDGED)
    assert list(layout_faults(driver.app)) == []
    for at in (-2, -1):
        driver.click(driver.labels[at])
        assert list(layout_faults(driver.app)) == []
        driver.press("escape")


def test_a_lesson_from_pixels(driver):
    terms = Terms(Setup(profile=load_profile("laptop")), seed=LESSON_SEED)
    scene = driver.open(
        PracticeScene(driver.app, Session(VideoFile(LESSON)), PracticePlan(), terms)
    )
    scene.session.advance(1)
    driver.step()
    assert "Fold your left middle finger." in driver.text
    scene.session.advance(4.5)
    driver.step()
    assert [attempt.verdict for attempt in scene.coach.drill.attempts] == ["right"]


def test_a_rounds_file_is_judged_and_fills_the_history(capsys):
    video, rounds = (str(FOOTAGE / f"stale_lock{end}") for end in (".mp4", ".rounds.csv"))
    given = ["--rounds", rounds, "--lock", "flip", "--profile", "overhead", "--json"]
    assert main(["practice", "--camera", video, "--players", "Ana", *given]) == 0
    result = json.loads(capsys.readouterr().out)
    assert [played["players"][0]["verdict"] for played in result["rounds"]] == ["right", "none"]
    assert main(["stats", "--json"]) == 0
    (ana,) = json.loads(capsys.readouterr().out)["players"]
    assert (ana["name"], ana["attempts"], ana["right"]) == ("Ana", 2, 1)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (["--players", "Ana,Bo"], "one player"),
        (["--camera", "absent.mp4"], "absent.mp4"),
        ([], "no display"),
    ],
)
def test_bad_usage_is_explained(capsys, given, message):
    assert main(["practice", *given]) == 2
    assert message in capsys.readouterr().err
