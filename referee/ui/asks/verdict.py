"""Asking people about a lock that the camera is unsure of."""

import pygame
from pygame import Rect

from referee.draw.overlays.evidence import draw_closeup, lock_frame
from referee.draw.overlays.exhibits import draw_exhibit, exhibits
from referee.draw.overlays.footage import Footage, draw_footage
from referee.draw.primitives.hands import draw_hand, draw_pair
from referee.draw.primitives.layout import columns, fitted, inset
from referee.draw.primitives.marks import Mark
from referee.draw.primitives.panels import draw_panel, draw_parchment
from referee.draw.primitives.theme import FADED, GREEN, NIGHT, RED, SAND, SIDE_COLOURS
from referee.game.answers import Reply, replies
from referee.game.asks import Ask
from referee.game.corrections import Correction
from referee.game.lock import Round
from referee.game.pose import Side
from referee.game.scoring import GameResult, Outcome, RoundResult
from referee.i18n import _
from referee.ui.widgets import Ui


def ask_verdict(
    ui: Ui, ask: Ask, result: GameResult, played: RoundResult, footage: Footage
) -> list[Correction]:
    """The enlarged hand, or the seat before and after it was hidden, beside the target."""
    assert ask.seat
    outcome, round_, evidence = played.outcome(ask.seat), played.round, ui.rect(30, 148, 790, 400)
    doubted = [side for side in Side if any(s is side for s, _finger in outcome.call.doubts)]
    unseen = outcome.lock and (outcome.lock.long_hidden or not outcome.lock.seen)
    if unseen and (shown := exhibits(ask, result, played)):
        for exhibit, cell in zip(shown, columns(evidence, (1, 1), ui.px(8)), strict=True):
            draw_exhibit(ui.surface, cell, exhibit, footage)
        doubted = []
    else:
        _show_evidence(ui, evidence, outcome, doubted, footage)
    _show_target(
        ui, ui.rect(836, 148, 414, 400), round_, outcome, doubted, backs=not footage.mirrored
    )
    answer = _answer(ui, round_.number, outcome)
    return [answer] if answer else []


def _show_evidence(
    ui: Ui, rect: Rect, outcome: Outcome, doubted: list[Side], footage: Footage
) -> None:
    lock, frame = outcome.lock, lock_frame(outcome.lock, footage.frame_at)
    if frame and not doubted:
        draw_footage(ui.surface, rect, Footage(frame, mirrored=footage.mirrored))
        return
    draw_panel(ui.surface, rect, NIGHT)
    if not (lock and frame):
        ui.text(_("Loading…") if footage.fetches else _("No picture"), rect, 32, SAND)
        return
    room = fitted(inset(rect, ui.px(6)), len(doubted))
    for side, cell in zip(doubted, columns(room, [1] * len(doubted), ui.px(6)), strict=True):
        draw_closeup(ui.surface, cell, frame, lock.hands[side])


def _show_target(
    ui: Ui, rect: Rect, round_: Round, outcome: Outcome, doubted: list[Side], *, backs: bool
) -> None:
    """Where the camera sees `backs`, a lone hand is drawn with its thumb on the same side."""
    draw_parchment(ui.surface, rect)
    caption = rect.move_to(height=ui.px(60))
    ui.text(_("It should be"), inset(caption, ui.px(16), 0), 32, FADED)
    room = inset(rect.move_to(height=rect.h - caption.h, bottom=rect.bottom), ui.px(16))
    if len(doubted) == 1:
        marks = {finger: Mark.DOUBT for _side, finger in outcome.call.doubts}
        (side,) = doubted
        shape, pose = side.other if backs else side, round_.target[side]
        draw_hand(ui.surface, room, shape, pose, marks=marks, cuff=SIDE_COLOURS[side])
    else:
        draw_pair(ui.surface, room, round_.target)


def _answer(ui: Ui, number: int, outcome: Outcome) -> Correction | None:
    looks = {
        Reply.YES: (_("Yes (Y)"), pygame.K_y, GREEN),
        Reply.FIRST: (_("Yes, and first"), pygame.K_1, GREEN),
        Reply.NO: (_("No (N)"), pygame.K_n, RED),
        Reply.NO_LOCK: (_("Did not lock"), pygame.K_0, NIGHT),
    }
    answers, pressed = replies(number, outcome), None
    cells = columns(ui.rect(30, 564, 1220, 76), [1] * len(answers), ui.px(16))
    for reply, cell in zip(answers, cells, strict=True):
        label, key, colour = looks[reply]
        if ui.button(label, cell, key, colour=colour):
            pressed = answers[reply]
    # O for "oui" and J for "ja".
    return answers[Reply.YES] if ui.key(pygame.K_o, pygame.K_j) else pressed
