"""The pages in real Chromium. Set PAGE_PICTURES to a folder to keep their screenshots."""

import os
from pathlib import Path

import pytest

from referee.web.roles import Role
from tests.ui.conftest import driver as driver
from tools.phones.chromium import SIDEWAYS, UPRIGHT, chromium, find_chromium, phone

TV = 1920, 1080
FINGER_PX = 40
FAULTS = """(least) => {
  const scrolls = (e) => e.scrollWidth > e.clientWidth + 1;
  const wide = [...document.querySelectorAll("html, main, dialog")].filter(scrolls);
  const isSmall = (e) => e.offsetWidth && Math.min(e.offsetWidth, e.offsetHeight) < least;
  const small = [...document.querySelectorAll("button")].filter(isSmall);
  return [...wide, ...small].map((e) => e.outerHTML.slice(0, 100));
}"""


@pytest.fixture(autouse=True)
def _needs_chromium():
    if not find_chromium():
        pytest.skip("needs Chromium on the PATH")


@pytest.fixture
def browser():
    with chromium() as browser:
        yield browser


class Visitor:
    """Someone with a phone. The window, or whatever `step` is, runs while they wait."""

    def __init__(self, browser, phones, role, step):
        self.page, self._step, self.faults = phone(browser), step, []
        self._sizes = [SIDEWAYS, *[TV] * (role is Role.SCOREBOARD), UPRIGHT]
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on(
            "console", lambda line: "Policy" in line.text and self.faults.append(line.text)
        )
        self.page.goto(phones.address(role), wait_until="commit")

    def until(self, done):
        for _ in range(2000):
            self._step()
            if done():
                return
            self.page.wait_for_timeout(10)
        raise AssertionError(self.page.inner_text("body"))

    def see(self, text, within="body"):
        self.until(lambda: self.page.locator(within).get_by_text(text).first.is_visible())

    def button(self, label, within="body"):
        return self.page.locator(within).get_by_role("button", name=label).first

    def tap(self, label, within="body"):
        button = self.button(label, within)
        self.until(lambda: button.is_visible() and button.is_enabled())
        button.tap()

    def look(self, name):
        """Nothing is too wide for the screen or too small for a finger, however it is held."""
        loaded = "[...document.images].every((e) => e.complete || e.loading === 'lazy')"
        for width, height in self._sizes:
            self.page.set_viewport_size({"width": width, "height": height})
            self.until(lambda: self.page.evaluate(loaded))
            if folder := os.environ.get("PAGE_PICTURES"):
                waits = iter(range(20, -1, -1))
                self.until(lambda waits=waits: not next(waits))
                self.page.screenshot(path=Path(folder) / f"{name}-{width}.png")
            assert not self.page.evaluate(FAULTS, FINGER_PX), (name, width)
        assert not self.faults


@pytest.fixture
def visit(browser, driver):
    def visit(role):
        driver.app.phones.open_remote()
        return Visitor(browser, driver.app.phones, role, driver.step)

    return visit
