"""A round up to its end: palms, the countdown and the race. No verdict is known here."""

import math
from collections.abc import Iterable
from dataclasses import replace

import pygame
from pygame import Rect

from referee import words
from referee.draw.overlays.footage import Footage
from referee.draw.overlays.race import Race, draw_deal, draw_race
from referee.draw.primitives.cards import draw_card
from referee.draw.primitives.hands import draw_pair
from referee.draw.primitives.icons import Icon
from referee.draw.primitives.layout import columns, inset, square
from referee.draw.primitives.panels import draw_parchment
from referee.draw.primitives.scatter import arranged
from referee.draw.primitives.text import write
from referee.draw.primitives.theme import AMBER, CREAM, INK, NIGHT, SAND
from referee.draw.primitives.typeface import Font
from referee.engine.flow.base import Phase
from referee.engine.night import commands as do
from referee.engine.night.host import Host
from referee.engine.night.prompts import call_to_table, race_note, waiting_note
from referee.engine.night.view import NightView
from referee.game.events import Dealt, Deck, Event, Locked, Undone
from referee.game.pose import FLAT, Pair
from referee.game.rules import MOST_SEATS
from referee.i18n import _
from referee.ui.app import App
from referee.ui.game.people import People
from referee.ui.game.welcome import show_welcome
from referee.ui.sound import Cue, Sounds
from referee.ui.widgets import Ui

BOARD = (14, 8, 1252, 638)
"""All of the screen but the bar of buttons, in design pixels."""

_SHOUT_S = 1.5
_HURRY_S = 10


def bar(ui: Ui, left: float, width: float) -> Rect:
    """A place in the bar of buttons, which has room for two lines."""
    return ui.rect(left, 651, width, 63)


def sound_race(sounds: Sounds, events: Iterable[Event]) -> None:
    for event in events:
        match event:
            case Dealt():
                sounds.play(Cue.REVEAL)
            case Locked(seat):
                sounds.lock(seat)


def show_waiting(ui: Ui, app: App, host: Host, view: NightView, footage: Footage) -> None:
    """The call for palms, or the countdown."""
    notes = {seat.player.seat: waiting_note(seat, facing=footage.mirrored) for seat in view.seats}
    spots = draw_deal(ui.surface, ui.rect(*BOARD), _race(view, notes), footage)
    room = spots.cards
    if view.phase is Phase.COUNTDOWN:
        for place in arranged(view.round.number, inset(room, 0, ui.px(12))):
            draw_card(ui.surface, None, place)
        _shout(ui, str(view.count), square(room.center, room.h))
    else:
        _show_call(ui, inset(room, ui.px(110), ui.px(60)), view, facing=footage.mirrored)
        if view.has_news:
            show_welcome(ui, app, host, view, room.move_to(height=ui.px(56)))
        if ui.button(_("Start now"), bar(ui, 1036, 230), pygame.K_SPACE, primary=True):
            host.do(do.GoOn())
        if ui.button(_("Players"), bar(ui, 132, 130)):
            app.push(People(app, host))
        if view.can_undo and ui.button(_("Undo"), bar(ui, 270, 140), pygame.K_u):
            host.do(Undone())
        for seat, tile in spots.rows.items() if view.can_remove else ():
            corner = square(tile.move(ui.px(6), ui.px(6)).topleft, ui.px(24))
            if ui.button(_("Not a player"), corner, icon=Icon.CROSS):
                host.do(do.Dismiss(seat))
    ui.text("".join(map(words.advice_text, view.advice[:1])), bar(ui, 420, 606), 26, AMBER)


def show_race(ui: Ui, host: Host, view: NightView, footage: Footage, *, easy: bool) -> None:
    """A pause hides the cards, or it would be time to think."""
    round_ = view.round
    notes = {seat.player.seat: race_note(seat, facing=footage.mirrored) for seat in view.seats}
    race, board = _race(view, notes), ui.rect(*BOARD)
    if view.is_paused:
        race = replace(race, round=replace(round_, cards=()))
    if view.plan.deck is Deck.SCREEN:
        seed = None if easy else view.seed + round_.number
        draw_deal(ui.surface, board, race, footage, seed=seed, labelled=easy)
    else:
        picture = draw_race(ui.surface, board, race, footage).view.rect
        if not (round_.cards or round_.unchecked) and view.now_s - round_.start_s < _SHOUT_S:
            _shout(ui, _("Reveal!"), inset(picture, picture.w * 0.2, picture.h * 0.35))
    if (left_s := view.time_left_s) is not None:
        text = _("{time} left").format(time=words.seconds(math.ceil(left_s), 0))
        ui.text(text, bar(ui, 316, 648), 40, AMBER if left_s <= _HURRY_S else SAND)
    if ui.button(_("End the round"), bar(ui, 1036, 230), pygame.K_SPACE):
        host.do(do.GoOn())


def _race(view: NightView, notes: dict[int, str]) -> Race:
    """Those who sit out are shown if there is room."""
    seats = view.at_table
    seats = seats if len(seats) <= MOST_SEATS else [seat for seat in seats if not seat.absence]
    players = [seat.player for seat in seats]
    unplaced = frozenset(seat.player.seat for seat in seats if seat.absence)
    return Race(
        view.round, players, view.now_s, view.lock_times, view.result.scores, notes, absent=unplaced
    )


def _show_call(ui: Ui, rect: Rect, view: NightView, *, facing: bool) -> None:
    draw_parchment(ui.surface, rect)
    hands, text = columns(inset(rect, ui.px(30)), (2, 3), ui.px(30))
    draw_pair(ui.surface, hands, Pair(FLAT, FLAT))
    ui.text(call_to_table(view, facing=facing), text, 68, INK, font=Font.TITLE)


def _shout(ui: Ui, text: str, rect: Rect) -> None:
    write(ui.surface, text, rect, rect.h, CREAM, font=Font.TITLE, outline=NIGHT)
