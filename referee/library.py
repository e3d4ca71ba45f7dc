"""The functions behind `import referee`. Each returns what its command prints with `--json`."""

from collections.abc import Iterable
from os import PathLike
from typing import Any

from referee.game.cards import parse_deal
from referee.game.target import target_of

Location = str | PathLike[str]


def solve(cards: str | Iterable[str]) -> dict[str, Any]:
    """The target of some cards.

    >>> solve("L-bang R-ring")["target"]
    {'left': '11000', 'right': '11101'}
    """
    deal = parse_deal(cards if isinstance(cards, str) else " ".join(cards))
    left, right = map(str, target_of(deal))
    return {"cards": [str(card) for card in deal], "target": {"left": left, "right": right}}


def read_image(path: Location) -> list[dict[str, Any]]:
    """The hands in a photo, largest first."""
    raise NotImplementedError


def judge_video(path: Location) -> dict[str, Any]:
    raise NotImplementedError
