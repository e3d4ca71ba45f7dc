"""The functions behind `import referee`. Each returns what its command prints with `--json`."""

from collections.abc import Iterable
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from referee.game.cards import parse_deal
from referee.game.names import parse_names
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
    from referee.video.decode.photo import read_photo
    from referee.vision.networks import load_bundle
    from referee.vision.reader import HandReader
    from referee.vision.search import read_picture

    photo = read_photo(Path(path))
    with HandReader(load_bundle()) as reader:
        return [hand.as_json(photo.size) for hand in read_picture(reader, photo)]


def judge_video(
    path: Location,
    *,
    rounds: Location | None = None,
    cards: str | None = None,
    players: str | Iterable[str] = (),
    profile: str | None = None,
    mirrored: bool = False,
) -> dict[str, Any]:
    """Judge a recording. The arguments are the options of `referee judge` of the same names."""
    from referee.engine.judge import choose_rounds, judge_recording, saved_setup
    from referee.records.profiles import load_profile
    from referee.video.limits import check_readable

    video = Path(path)
    check_readable(video)
    saved = saved_setup(video)
    setup = replace(
        saved,
        names=parse_names(players) if players else saved.names,
        profile=load_profile(profile) if profile else saved.profile,
        mirrored=mirrored or saved.mirrored,
    )
    chosen = choose_rounds(video, None if rounds is None else Path(rounds), cards)
    return judge_recording(video, setup, chosen).as_json(video.name)
