"""The pictures on the pages. Each is drawn when a page first asks for it."""

from collections.abc import Sequence
from functools import partial

from referee import words
from referee.draw.overlays.evidence import lock_frame
from referee.draw.overlays.exhibits import Exhibit
from referee.engine.night.evidence import FrameAt
from referee.export import pictures
from referee.export.pictures import ImageFile
from referee.game.cards import Card
from referee.game.pose import Side, Target
from referee.game.scoring import Outcome
from referee.web.shown import Figure, Offers

_CARD_PX = 352


def card_picture(offers: Offers, card: Card | None, *, labelled: bool = True) -> str:
    label = words.side_name(card.side) if card and labelled else ""
    return offers.picture(
        ("card", card, label), partial(pictures.card_image, card, _CARD_PX, label)
    )


def card_figures(offers: Offers, cards: Sequence[Card]) -> list[Figure]:
    return [Figure(card_picture(offers, card), words.card_name(card)) for card in cards]


def target_figures(offers: Offers, target: Target) -> list[Figure]:
    return [
        Figure(
            offers.picture((side, target[side]), partial(pictures.hand_image, side, target[side])),
            words.labelled(words.side_name(side), words.pose_text(target[side])),
            style="target",
        )
        for side in Side
    ]


def lock_picture(offers: Offers, outcome: Outcome, frame_at: FrameAt) -> str:
    def draw() -> ImageFile | None:
        frame = lock_frame(outcome.lock, frame_at)
        return pictures.lock_image(frame, outcome) if frame else None

    if outcome.lock is None:
        return ""
    return offers.picture(("lock", hash(outcome.lock), outcome.call), draw)


def exhibit_figure(offers: Offers, exhibit: Exhibit, frame_at: FrameAt, style: str = "") -> Figure:
    def draw() -> ImageFile | None:
        frame = frame_at(exhibit.time_s)
        return pictures.exhibit_image(frame, exhibit) if frame else None

    return Figure(offers.picture(exhibit, draw), exhibit.caption, style=style)
