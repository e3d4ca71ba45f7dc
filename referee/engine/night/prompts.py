"""What every front says of a game night's moment."""

import math

from referee import words
from referee.engine.flow.base import Phase
from referee.engine.night.view import NightView, SeatView
from referee.i18n import _

_MOST_NAMED = 2


def race_note(seat: SeatView, *, facing: bool) -> str:
    if seat.absence:
        return _("Sits out")
    if seat.stays_turned:
        return _("Turn them back!") if facing else _("Palms up!")
    return ""


def waiting_note(seat: SeatView, *, facing: bool) -> str:
    if seat.is_ready and not seat.absence:
        return _("Ready")
    return race_note(seat, facing=facing) if seat.in_view or seat.absence else _("Out of view")


def call_to_table(view: NightView, *, facing: bool) -> str:
    """What starts the first round."""
    if view.wants_cards:
        return _("Deal the cards face up, where the camera sees them")
    return _("Open hands, palms toward you") if facing else _("Everyone: show open palms")


def next_step(view: NightView) -> str:
    """The button under the verdicts."""
    label = _("To the podium") if view.is_last else _("Next round")
    return f"{label} ({math.ceil(view.wait_s)})" if view.asked_to_go_on else label


def why_cards_are_wanted(view: NightView) -> str:
    """Nothing, if they were never known."""
    if view.phase is Phase.ENTRY:
        return ""
    shown, ask = view.result.questions[0]
    return words.labelled(words.why_asked(ask, view.result, shown), _("check the cards"))


def calls_for_palms(view: NightView) -> list[str]:
    """The longest first."""
    playing = [seat for seat in view.seats if not seat.absence]
    names = [seat.player.name for seat in playing if not seat.is_ready]
    calls = [_("Show open palms to go on")]
    if 0 < len(names) < min(len(playing), _MOST_NAMED + 1):
        calls.insert(0, _("Open hands, {names}!").format(names=words.listed(names)))
    return calls
