"""The window, its loop, and the stack of scenes that it shows."""

import os
import sys
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, Self

import pygame

from referee.draw.primitives.icons import Icon, draw_token
from referee.draw.primitives.panels import dim, draw_backdrop
from referee.draw.primitives.theme import RED
from referee.engine.session import Session
from referee.errors import RefereeError
from referee.i18n import set_language
from referee.records.settings import DamagedSettingsError, Settings, load_settings, save_settings
from referee.ui.badge import APP_ID, TITLE, draw_badge
from referee.ui.inputs import Input, InputQueue
from referee.ui.sound import Sounds
from referee.ui.speaker import Speaker
from referee.ui.widgets import DESIGN_SIZE, Focus, Ui
from referee.web.phones import Phones

FRAMES_PER_S = 30

_SMALLEST_SIZE = (640, 360)
_ICON_PX = 128
_DESKTOP_SHARE = 0.85
_NO_DISPLAY = ("offscreen", "dummy", "evdev")
_DEAF_S = 0.6
_TOAST_S, _TOAST_S_PER_LETTER = 2.0, 0.04


def start_display() -> None:
    # Or Windows draws the window small and blows it up. It can be told only once, before all else.
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    os.environ["SDL_QUIT_ON_LAST_WINDOW_CLOSE"] = "0"
    for desktop in ("X11", "WAYLAND"):  # it pairs the window with its entry in the launcher
        os.environ[f"SDL_VIDEO_{desktop}_WMCLASS"] = APP_ID
    pygame.display.init()


def has_display() -> bool:
    """Whether anyone could see a window."""
    was_open = pygame.display.get_init()
    try:
        start_display()
        return pygame.display.get_driver() not in _NO_DISPLAY
    except pygame.error:
        return False
    finally:
        if not was_open:
            pygame.display.quit()


def require_display(remedy: str) -> None:
    if not has_display():
        raise RefereeError(f"There is no display to open a window on. {remedy}")


class Scene(ABC):
    """One screen. It draws itself anew in every frame, and reacts as it does so."""

    floats = False
    """Whether the scene beneath stays in view, dimmed and deaf."""
    pauses = False
    """Whether a game beneath stands still."""

    def __init__(self, app: "App") -> None:
        self.app = app
        self.focus = Focus()

    def follow(self, *, is_pressed: bool) -> None:  # noqa: B027
        """Called before every frame, also while another scene covers this one."""

    @abstractmethod
    def show(self, ui: Ui) -> None: ...

    def close(self) -> None:  # noqa: B027
        """Release what the scene holds. Called once, when it leaves the stack."""


class App:
    """Use it in a `with` block, on the main thread."""

    def __init__(
        self,
        size: tuple[int, int] | None = None,
        language: str | None = None,
        display: int | None = None,
        phones: Phones | None = None,
    ) -> None:
        """`language` and `display` override the remembered ones. It closes `phones`."""
        from referee.ui.phones.usher import Usher  # its scenes are made of this module's

        if not getattr(pygame, "IS_CE", False):
            raise RefereeError(
                "The package pygame has overwritten pygame-ce. "
                "Install the referee in a virtual environment of its own."
            )
        self.scenes: list[Scene] = []
        self.phones = phones or Phones()
        self._usher = Usher(self)
        self.inputs = InputQueue()
        self._deaf_until_s = 0.0
        self._toasts: deque[str] = deque()
        self._toast_since_s: float | None = None
        self.settings, fault = load_settings()
        set_language(language or self.settings.language)
        self._may_save = fault is None or isinstance(fault, DamagedSettingsError)
        if fault:
            self.toast(fault.translated if isinstance(fault, DamagedSettingsError) else str(fault))
        self.idle_s = 0.0
        """How long ago anything was pressed."""
        self._now_s = 0.0
        self._gate: Callable[[Callable[[], object]], object] | None = None
        self.display = _connected(display or self.settings.display, is_asked=display is not None)
        self.window = _open_window(size, self.display)
        self.sounds = Sounds()
        self.speaker = Speaker(self.sounds)
        self.may_listen = False
        """A yes to the microphone for this run alone."""
        self._is_listening = False
        self._obey(Settings())
        self.ui = Ui(self.window.get_surface(), Input(), Focus(), self.sounds, 0.0)
        """What the newest frame showed."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        try:
            self.quit()
        finally:
            self.phones.close()
            self.speaker.close()
            self.sounds.close()
            self.window.destroy()
            pygame.display.quit()
            set_language("en")  # the terminal's

    def push(self, scene: Scene) -> None:
        self.scenes.append(scene)

    def pop(self, scene: Scene | None = None) -> None:
        """Close the top scene, or `scene` and all above it. With the last one, the run ends."""
        depth = self.scenes.index(scene) if scene else len(self.scenes) - 1
        while len(self.scenes) > depth:
            self.scenes.pop().close()

    def replace(self, scene: Scene) -> None:
        self.pop()
        self.push(scene)

    def quit(self) -> None:
        while self.scenes:
            self.pop()

    @property
    def is_kiosk(self) -> bool:
        return self._gate is not None

    def become_kiosk(self, gate: Callable[[Callable[[], object]], object]) -> None:
        """From now on, `gate` decides on all that is guarded."""
        self._gate = gate
        # A bare X server has no window manager to make it fill the screen.
        self.window.size = pygame.display.get_desktop_sizes()[self.display - 1]
        self.window.position = _centre_of(self.display)
        self.window.set_fullscreen(desktop=True)

    def guard(self, act: Callable[[], object]) -> None:
        """Do what a kiosk's guests may not."""
        self._gate(act) if self._gate else act()

    @property
    def listens(self) -> bool:
        return self.may_listen or self.settings.microphone

    def stop_listening(self) -> None:
        self.may_listen = False
        self.remember(microphone=False)

    def lend_ear(self, session: Session) -> None:
        """Call it in every frame for which a session should hear shouts, if people allow that."""
        session.listen(wanted=self.listens)
        listener = session.listener
        self._is_listening |= listener.sound is not None and listener.sound.is_live
        if self.speaker.is_speaking:
            session.hush()
        while listener.faults:
            self.toast(str(listener.faults.pop(0)))

    def ignore_presses(self) -> None:
        """For a moment. The screen has changed from elsewhere, so they were meant for the last."""
        self._deaf_until_s = self._now_s + _DEAF_S

    def toast(self, text: str) -> None:
        """Show a line at the top of the window for a few seconds."""
        if text not in self._toasts:
            self._toasts.append(text)

    def remember(self, **changes: Any) -> None:
        """Change settings, now and for later runs."""
        before, self.settings = self.settings, replace(self.settings, **changes)
        if "language" in changes:
            set_language(self.settings.language)
        if "display" in changes:
            self._move_to(_connected(self.settings.display))
        self._obey(before)
        if self.settings != before and self._may_save:
            try:
                save_settings(self.settings)
            except RefereeError as error:
                self._may_save = False
                self.toast(str(error))

    def run(self, *scenes: Scene) -> None:
        """Push `scenes`, and show the stack until it is empty or the window is closed."""
        self.scenes += scenes
        clock, began_s = pygame.Clock(), time.monotonic()
        while self.scenes:
            self.step(time.monotonic() - began_s)
            clock.tick(0 if self.inputs else FRAMES_PER_S)

    def step(self, now_s: float) -> None:
        """Take one press and show one frame."""
        for event in pygame.event.get():
            if event.type in (pygame.QUIT, pygame.WINDOWCLOSE) and self.scenes:
                # Elsewhere, QUIT alone is the system ending the program.
                is_asked = event.type == pygame.WINDOWCLOSE or sys.platform == "darwin"
                self.guard(self.quit) if is_asked else self.quit()
            self.inputs.add(event, self.window.get_surface().width / self.window.size[0])
        pressed = self.inputs.take()
        is_pressed = bool(pressed.click or pressed.key or pressed.text)
        self.idle_s = 0.0 if is_pressed else self.idle_s + now_s - self._now_s
        self._now_s = now_s
        if pressed.key == pygame.K_F11 and not self.is_kiosk:
            self.remember(full_screen=not self.settings.full_screen)
        self._is_listening = False
        self.speaker.update()
        for scene in self.scenes[:]:
            if scene in self.scenes:
                scene.follow(is_pressed=is_pressed)
        if self.phones.is_listening and self.scenes:
            self._usher.follow()
        self.phones.update()
        if now_s < self._deaf_until_s:
            pressed = Input(mouse=pressed.mouse)
        surface = self.window.get_surface()
        draw_backdrop(surface)
        for scene in (shown := self._shown()):
            if scene not in self.scenes:
                return
            if scene.floats:
                dim(surface)
            heard = pressed if scene is shown[-1] else Input()
            self.ui = Ui(surface, heard, scene.focus, self.sounds, now_s)
            scene.show(self.ui)
            self.ui.finish()
        self._show_toast(now_s)
        if self._is_listening:
            draw_token(surface, Icon.MICROPHONE, self.ui.rect(1252, 0, 28, 28), RED)
        self.window.flip()

    def _shown(self) -> list[Scene]:
        solid = [depth for depth, scene in enumerate(self.scenes) if not scene.floats]
        return self.scenes[max(solid, default=0) :]

    def _obey(self, before: Settings) -> None:
        self.sounds.muted = not self.settings.sound
        if self.is_kiosk:
            return
        if self.settings.full_screen and not before.full_screen:
            self.window.set_fullscreen(desktop=True)
        elif before.full_screen and not self.settings.full_screen:
            self.window.set_windowed()

    def _move_to(self, display: int) -> None:
        self.display = display
        self.window.set_windowed()
        self.window.position = _centre_of(display)
        if self.settings.full_screen or self.is_kiosk:
            self.window.set_fullscreen(desktop=True)

    def _show_toast(self, now_s: float) -> None:
        if not self._toasts:
            return
        if self._toast_since_s is None:
            self._toast_since_s = now_s
        self.ui.notice(self._toasts[0], self.ui.rect(120, 8, 1040, 66))
        if now_s - self._toast_since_s > _TOAST_S + _TOAST_S_PER_LETTER * len(self._toasts[0]):
            self._toasts.popleft()
            self._toast_since_s = None


def _connected(display: int, *, is_asked: bool = False) -> int:
    """A remembered display that has been unplugged gives way to the first."""
    with _explaining():
        start_display()
        count = len(pygame.display.get_desktop_sizes())
    if is_asked and not 1 <= display <= count:
        remedy = f"Choose from 1 to {count}" if count > 1 else "Connect it"
        raise RefereeError(f"There is no display {display}. {remedy}, or leave out --display.")
    return display if 1 <= display <= count else 1


def _centre_of(display: int) -> tuple[int, int]:
    return (pygame.WINDOWPOS_CENTERED + display - 1,) * 2


@contextmanager
def _explaining() -> Iterator[None]:
    try:
        yield
    except pygame.error as error:
        raise RefereeError(f"Can't open a window: {error}. Run `referee doctor`.") from error


def _open_window(size: tuple[int, int] | None, display: int) -> pygame.Window:
    with _explaining():
        desktop = pygame.Rect((0, 0), pygame.display.get_desktop_sizes()[display - 1])
        size = size or pygame.Rect((0, 0), DESIGN_SIZE).fit(desktop.scale_by(_DESKTOP_SHARE)).size
        window = pygame.Window(
            TITLE, size, _centre_of(display), resizable=True, allow_high_dpi=True
        )
    window.minimum_size = _SMALLEST_SIZE
    window.set_icon(draw_badge(_ICON_PX))
    pygame.key.set_repeat(350, 50)
    return window
