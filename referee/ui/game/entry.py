"""With real cards: people click in a round's cards, or its target's ten fingers."""

from pygame import Rect

from referee.draw import words
from referee.draw.cards import draw_cards
from referee.draw.hands import DrawnHand, digit_at, draw_pair
from referee.draw.layout import square
from referee.draw.panels import draw_panel, draw_parchment
from referee.draw.text import Font
from referee.draw.theme import GOLD, INK, LEATHER, SAND
from referee.engine.flow.table import TableFlow
from referee.game.cards import Card
from referee.game.events import Entered
from referee.game.lock import Round
from referee.game.pose import FIST, FLAT, Finger, Pair, Side, Target
from referee.i18n import _, ngettext
from referee.ui.palette import palette
from referee.ui.widgets import Ui

_TIP_SHARE = 0.12  # of a hand's height


class Entry:
    def __init__(self, flow: TableFlow) -> None:
        self.flow = flow
        self.by_fingers = False
        self._round: Round | None = None
        self._cards: list[Card] = []
        self._poses: Target = Pair(FLAT, FLAT)

    def show(self, ui: Ui) -> None:
        round_ = self.flow.game.played[-1].round
        if round_ != self._round:
            self._round, self._poses = round_, Pair(FLAT, FLAT)
            self._cards = list(self.flow.round.cards)  # printed cards, as far as they were seen
        title = ui.rect(30, 14, 500, 72)
        ui.text(words.round_name(round_), title, 56, GOLD, font=Font.TITLE, align="left")
        ways = {False: _("The cards"), True: _("The ten fingers")}
        self.by_fingers = ui.tabs(ui.rect(650, 22, 600, 58), ways, self.by_fingers)
        if self.by_fingers:
            self._show_fingers(ui)
            target = Pair(*(FIST if pose == FLAT else pose for pose in self._poses))
            entered, complete = Entered(round_.number, target=target), True
        else:
            self._show_cards(ui, round_.number)
            entered = Entered(round_.number, tuple(self._cards))
            complete = len(self._cards) == round_.number
        if ui.button(_("Verdicts"), ui.rect(1016, 656, 250, 52), primary=True, enabled=complete):
            self.flow.decide(entered)

    def _show_cards(self, ui: Ui, due: int) -> None:
        if (card := palette(ui, ui.rect(120, 96, 1040, 400))) and len(self._cards) < due:
            self._cards.append(card)
        tray = ui.rect(120, 508, 1040, 134)
        draw_panel(ui.surface, tray, LEATHER, SAND)
        places = draw_cards(
            ui.surface, self._cards, tray.inflate(-ui.px(8), -ui.px(8)), labelled=True
        )
        for index in [i for i, place in enumerate(places) if ui.hotspot(_("Take back"), place)]:
            del self._cards[index]
        missing = due - len(self._cards)
        hint = ngettext("Click {count} more card.", "Click {count} more cards.", missing)
        hint = hint.format(count=missing) if missing > 0 else _("Click a card to take it back.")
        ui.text(hint, ui.rect(170, 654, 830, 56), 30)

    def _show_fingers(self, ui: Ui) -> None:
        draw_parchment(ui.surface, ui.rect(190, 100, 900, 536))
        hands = draw_pair(ui.surface, ui.rect(220, 116, 840, 450), self._poses)
        clicked = digit_at(hands, ui.input.click) if ui.input.click else None
        for side in Side:
            caption = hands[side].rect.move_to(top=hands[side].rect.bottom, height=ui.px(54))
            ui.text(words.side_name(side), caption, 36, INK)
            for finger in Finger:
                if ui.hotspot(words.digit_name((side, finger)), _tip(hands[side], finger)):
                    clicked = side, finger
        if clicked:
            poses = {side: self._poses[side] for side in Side}
            poses[clicked[0]] = poses[clicked[0]].toggled([clicked[1]])
            self._poses = Pair(*poses.values())
        hint = _("Click the fingers that are folded. A hand with none counts as a fist.")
        ui.text(hint, ui.rect(170, 654, 830, 56), 28)


def _tip(hand: DrawnHand, finger: Finger) -> Rect:
    """Where the finger's tip is when it is open, so that the focus stays on it as it folds."""
    return square(DrawnHand(hand.rect, hand.side, FLAT).tip(finger), hand.rect.h * _TIP_SHARE)
