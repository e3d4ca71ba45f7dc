"""Mouse and keyboard events, handed out one press per frame."""

from collections import deque
from dataclasses import dataclass, replace
from pathlib import Path

import pygame

Position = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Input:
    """What people did in one frame. Positions are in pixels of the surface."""

    key: int | None = None
    mods: int = 0
    text: str = ""
    click: Position | None = None
    wheel: int = 0
    dropped: Path | None = None
    mouse: Position = (-1, -1)
    mouse_down: bool = False

    @property
    def shift(self) -> bool:
        return bool(self.mods & pygame.KMOD_SHIFT)

    @property
    def command(self) -> bool:
        """Whether Ctrl, or a Mac's Command key, is held."""
        return bool(self.mods & (pygame.KMOD_CTRL | pygame.KMOD_GUI))


class InputQueue:
    """Keeps presses in order, so that each meets the screen that the one before left."""

    def __init__(self) -> None:
        self._waiting: deque[Input] = deque()
        self._held: set[int] = set()
        self._mouse: Position = (-1, -1)
        self._mouse_down = False

    def __len__(self) -> int:
        return len(self._waiting)

    def add(self, event: pygame.Event, density: float) -> None:
        """`density` is the number of the surface's pixels to one of the window's."""
        if hasattr(event, "pos"):
            self._mouse = round(event.pos[0] * density), round(event.pos[1] * density)
        match event.type:
            case pygame.KEYDOWN:
                self._press(event.key, event.mod, getattr(event, "scancode", 0))
            case pygame.KEYUP:
                self._held.discard(event.key)
            case pygame.TEXTINPUT:
                self._waiting.append(Input(text=event.text))
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                self._mouse_down = True
                self._waiting.append(Input(click=self._mouse))
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                self._mouse_down = False
            case pygame.MOUSEWHEEL:
                earlier = self._waiting.pop().wheel if self and self._waiting[-1].wheel else 0
                self._waiting.append(Input(wheel=earlier + event.y))
            case pygame.DROPFILE:
                self._waiting.append(Input(dropped=Path(event.file)))

    def take(self) -> Input:
        press = self._waiting.popleft() if self._waiting else Input()
        return replace(press, mouse=self._mouse, mouse_down=self._mouse_down)

    def _press(self, key: int, mods: int, scancode: int) -> None:
        # A held key must not pile up presses, nor run on through the screens that it opens.
        if key in self._held and (self._waiting or key not in _REPEATING):
            return
        self._held.add(key)
        meant = _DIGIT_ROW.get(scancode) or _KEYPAD.get(key, key)
        self._waiting.append(Input(key=meant, mods=mods))


_KEYPAD = {getattr(pygame, f"K_KP{digit}"): pygame.K_0 + digit for digit in range(10)} | {
    pygame.K_KP_ENTER: pygame.K_RETURN
}
_DIGIT_ROW = {getattr(pygame, f"KSCAN_{digit}"): pygame.K_0 + digit for digit in range(10)}
"""By the keys' places: on a French or Belgian keyboard they give digits only with Shift."""
_REPEATING = {
    *(pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP, pygame.K_DOWN),
    *(pygame.K_BACKSPACE, pygame.K_DELETE, pygame.K_COMMA, pygame.K_PERIOD),
}
