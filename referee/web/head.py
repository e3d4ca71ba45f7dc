"""The part of the pages that changes from moment to moment: the call, the cards and the seats."""

import math
from dataclasses import replace
from functools import partial

from referee import words
from referee.draw.overlays.exhibits import Exhibit
from referee.draw.primitives.scatter import angles
from referee.engine.flow.base import Phase
from referee.engine.night import commands as do
from referee.engine.night import prompts
from referee.engine.night.view import NightView, SeatView
from referee.export.pictures import character_image
from referee.game.events import Absence, Deck, Undone
from referee.i18n import _
from referee.video.sources.faults import SourceLost
from referee.web.figures import card_picture, exhibit_figure
from referee.web.shown import Figure, Head, Key, Offers, Row, colour_of
from referee.web.sitting import Sitting
from referee.words.show import chief_advice

_TABLE_EVERY_S = 2
_PLACE_STEP = 20  # seats are marked to a twentieth of the picture, so that it is not drawn anew


def idle_head(turn: int) -> Head:
    return Head(turn, "idle", "Dexterity Jane", _("No game is on. Start one on the laptop."))


def head(sitting: Sitting, offers: Offers, turn: int) -> Head:
    view, fault = sitting.view, sitting.session.status.error
    notice = "" if view.phase is Phase.RACE else chief_advice(view.advice)
    is_called = view.phase is Phase.ROLL_CALL and offers.may_press
    return Head(
        turn,
        view.phase.value,
        _title(view),
        _prompt(sitting),
        fault.cause if isinstance(fault, SourceLost) else notice,
        view.count if view.phase is Phase.COUNTDOWN else 0,
        _cards(sitting, offers),
        _table(sitting, offers) if is_called else None,
        _keys(view, offers) if offers.may_press else [],
    )


def rows(sitting: Sitting, offers: Offers) -> list[Row]:
    """In a game, the best first."""
    view, scores = sitting.view, sitting.view.result.scores
    return [
        Row(
            seat.key or seat.player.seat,
            seat.player.name,
            offers.picture(look := seat.player.look, partial(character_image, look)),
            colour_of(seat.player),
            seat.typed,
            scores.get(seat.player.seat),
            _note(sitting, seat),
            _seat_keys(view, seat, offers) if offers.may_press else [],
        )
        for seat in sorted(view.seats, key=lambda seat: -scores.get(seat.player.seat, 0))
    ]


def _title(view: NightView) -> str:
    if view.is_paused:
        return _("Paused")
    match view.phase:
        case Phase.ROLL_CALL:
            return _("Roll call")
        case Phase.OVER:
            return words.winners_text(view.result)
        case Phase.ENTRY | Phase.VERDICT:
            return words.round_name(view.played[-1].round)
    return words.round_name(view.round)


def _prompt(sitting: Sitting) -> str:
    view = sitting.view
    if view.is_paused or sitting.host is None:
        return ""
    match view.phase:
        case Phase.ROLL_CALL if view.seats:
            return _("All here? Everyone: two fists to start")
        case Phase.ROLL_CALL:
            return _("Everyone: show both open palms to the camera.")
        case Phase.WAITING:
            return prompts.call_to_table(view, facing=sitting.facing)
        case Phase.RACE if view.time_left_s is not None:
            return _("{time} left").format(time=words.seconds(math.ceil(view.time_left_s), 0))
        case Phase.VERDICT if view.wants_palms and not view.has_ended:
            return prompts.calls_for_palms(view)[0]
        case Phase.VERDICT if view.wants_cards:
            return _("Deal the next cards")
        case Phase.OVER if view.can_start:
            return _("Everyone: two fists for a rematch")
    return ""


def _cards(sitting: Sitting, offers: Offers) -> list[Figure]:
    """As the window deals them. Nothing but the picture may tell a card's side."""
    view, round_ = sitting.view, sitting.view.round
    if view.phase is Phase.COUNTDOWN and view.plan.deck is Deck.SCREEN:
        return [Figure(card_picture(offers, None))] * round_.number
    if view.phase is not Phase.RACE or view.is_paused or sitting.session.status.error:
        return []
    easy = sitting.upright_cards or view.plan.deck is not Deck.SCREEN
    seed = None if easy else view.seed + round_.number
    return [
        Figure(card_picture(offers, card, labelled=easy), angle=round(angle))
        for card, angle in zip(round_.cards, angles(len(round_.cards), seed), strict=True)
    ]


def _table(sitting: Sitting, offers: Offers) -> Figure | None:
    """So that people can tell which seat is whose."""
    if sitting.session.frame is None:
        return None
    players = tuple(
        replace(
            p, x=round(p.x * _PLACE_STEP) / _PLACE_STEP, y=round(p.y * _PLACE_STEP) / _PLACE_STEP
        )
        for p in (seat.player for seat in sitting.view.seats)
    )
    exhibit = Exhibit(sitting.view.now_s // _TABLE_EVERY_S, "", tagged=players)
    return exhibit_figure(offers, exhibit, lambda _time_s: sitting.session.frame)


def _keys(view: NightView, offers: Offers) -> list[Key]:
    key, phase = offers.key, view.phase
    if phase is Phase.ROLL_CALL:
        start = [key(_("Start"), do.Start(), "chief")] if view.can_start else []
        return [key(_("Count again"), do.CountAgain()), *start]
    keys = []
    if view.can_undo and phase not in (Phase.RACE, Phase.COUNTDOWN) and not view.is_paused:
        keys.append(key(_("Undo"), Undone()))
    if phase is Phase.OVER:
        if view.can_start:
            keys += key(_("Other players"), do.CountAgain()), key(_("Rematch"), do.Start(), "chief")
    elif view.is_paused:
        if phase in (Phase.RACE, Phase.VERDICT, Phase.ENTRY):
            keys.append(key(_("Deal again"), do.DealAgain()))
        if view.played:
            keys.append(key(_("Finish now"), do.FinishNow(), warning=_("Finish the game now?")))
        keys.append(key(_("Go on"), do.Pause(paused=False), "chief"))
    else:
        keys.append(key(_("Pause"), do.Pause()))
        if label := _going_on(view):
            keys.append(key(label, do.GoOn(), "" if phase is Phase.RACE else "chief"))
    return keys


def _going_on(view: NightView) -> str:
    if view.phase is Phase.VERDICT and not view.result.open_asks:
        return prompts.next_step(view)
    return {Phase.WAITING: _("Start now"), Phase.RACE: _("End the round")}.get(view.phase, "")


def _note(sitting: Sitting, seat: SeatView) -> str:
    view, number = sitting.view, seat.player.seat
    if seat.absence is Absence.LEFT:
        return _("Has left")
    if number in view.lock_times:
        return words.labelled(_("Locked"), words.time_in(view.round, view.lock_times[number]))
    if view.phase in (Phase.WAITING, Phase.COUNTDOWN, Phase.ROLL_CALL):
        return prompts.waiting_note(seat, facing=sitting.facing)
    if view.phase is Phase.RACE or seat.absence:
        return prompts.race_note(seat, facing=sitting.facing)
    return ""


def _seat_keys(view: NightView, seat: SeatView, offers: Offers) -> list[Key]:
    number, keys = seat.player.seat, []
    if view.can_move and seat.absence is not Absence.LEFT:
        absence = None if seat.absence else Absence.SITS_OUT
        label = _("Play again") if seat.absence else _("Sit out")
        keys.append(offers.key(label, do.Excuse(number, absence)))
        keys.append(offers.key(_("Leave the game"), do.Excuse(number, Absence.LEFT)))
    if view.can_remove or view.phase is Phase.ROLL_CALL:
        keys.append(offers.key(_("Not a player"), do.Dismiss(number)))
    return keys
