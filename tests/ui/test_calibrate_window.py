"""The window of `referee calibrate`."""

from pathlib import Path

import pytest

from referee.engine.calibrate import Calibrator
from referee.engine.referee import Referee
from referee.engine.session import Session
from referee.engine.setup import Setup
from referee.i18n import LANGUAGES, set_language
from referee.ui.calibrate import Calibrate
from referee.video.sources.choice import open_source
from tests.video.phone import Phone
from tools.screenshots.checks import layout_faults

CLIP = Path(__file__).parents[1] / "footage/early_hand.mp4"


@pytest.fixture
def session():
    with Session(open_source(str(CLIP)), lambda: Referee(Setup())) as session:
        session.advance(2.0)
        yield session


def test_it_leads_from_palms_to_fists_and_then_closes(driver, session):
    calibrator = Calibrator(Setup(names=("Ana", "Bo")), ["Ana"])
    driver.open(Calibrate(driver.app, session, calibrator))
    assert all(text in driver.text for text in ("Ana", "Bo", "open palms", "Hold it"))
    calibrator.folding = True
    driver.until("fold every finger", frames=2)
    for language in LANGUAGES:
        set_language(language)
        assert list(layout_faults(driver.app)) == []
    calibrator.done = True
    driver.step()
    assert driver.app.scenes == []


def test_it_says_that_it_waits_for_a_player(driver, session):
    driver.open(Calibrate(driver.app, session, Calibrator(Setup(names=("Ana", "Bo", "Cy")), [])))
    assert "Players found: 2 of 3" in driver.text


def test_with_no_picture_it_names_the_option_and_asks_for_no_palms(driver):
    with Phone([]) as phone:
        url = phone.url
    with Session(open_source(url)) as session:
        driver.open(Calibrate(driver.app, session.start(), Calibrator(Setup(), [])))
        driver.until(lambda: session.wait(0.05) or "does not answer" in driver.text)
        assert "--camera" in driver.text
        assert "palms" not in driver.text
        driver.press("escape")
    assert driver.app.scenes == []
