"""The rules in force, in words, and the screen that changes them."""

from dataclasses import replace
from typing import Any

from referee import words
from referee.draw.primitives.layout import grid
from referee.draw.primitives.theme import SAND
from referee.draw.primitives.typeface import Font
from referee.engine.night.night import Night
from referee.game.deck import ROUNDS
from referee.game.events import Deck, Plan
from referee.game.rules import BangRule, LockMode, Rules, Scoring
from referee.i18n import N_, _
from referee.ui.app import App, Scene
from referee.ui.widgets import Ui

_DECKS = {
    Deck.SCREEN: N_("On the screen"),
    Deck.BOXED: N_("The boxed game"),
    Deck.PRINTED: N_("Printed deck"),
}
_DECK_RULES = {
    Deck.SCREEN: N_("The screen deals."),
    Deck.BOXED: N_("The camera learns your cards as you play."),
    Deck.PRINTED: N_("The camera reads the printed cards."),
}
_SCORINGS = {
    Scoring.RACE: N_("Race"),
    Scoring.WINNER: N_("Winner only"),
    Scoring.EVERYONE: N_("Everyone"),
}
_SCORING_RULES = {
    Scoring.RACE: N_("The first right lock wins a point for each card; the others win 1."),
    Scoring.WINNER: N_("Only the first right lock scores: a point for each card."),
    Scoring.EVERYONE: N_("Every right lock wins a point for each card."),
}
_BANGS = {
    BangRule.BOTH: N_("Both poses"),
    BangRule.SHORT: N_("Thumb and index"),
    BangRule.OFF: N_("Off"),
}
_BANG_RULES = {
    BangRule.BOTH: N_("Bang steals a point."),
    BangRule.SHORT: N_("Bang steals a point, with thumb and index only."),
    BangRule.OFF: N_("No Bang."),
}
_LIMITS_S = (10.0, 20.0, 30.0, 60.0)


def rules_text(rules: Rules, plan: Plan) -> str:
    rounds = _("Rounds {first} to {last}.").format(first=plan.first_round, last=plan.last_round)
    last_out = [_("The last to lock is out.")] if rules.last_out else []
    shout = [_("No shout, no shot.")] if rules.needs_shout and rules.bang.poses else []
    known = _DECK_RULES[plan.deck], _SCORING_RULES[rules.scoring], _BANG_RULES[rules.bang]
    return " ".join([rounds, *map(_, known), *shout, *last_out])


class HouseRules(Scene):
    def __init__(self, app: App, night: Night) -> None:
        super().__init__(app)
        self.night = night

    def show(self, ui: Ui) -> None:
        ui.title(_("House rules"))
        rules, plan = self.night.setup.rules, self.night.plan
        cell = iter(grid(ui.rect(30, 110, 1220, 370), 10, 2, ui.px(16))).__next__
        numbers = {number: str(number) for number in range(1, ROUNDS + 1)}
        limits = {s: words.seconds(s, 0) for s in _LIMITS_S} | {None: _("Off")}
        self._plan(deck=ui.choice(_("Cards"), cell(), _said(_DECKS), plan.deck))
        self._rule(scoring=ui.choice(_("Scoring"), cell(), _said(_SCORINGS), rules.scoring))
        first = ui.choice(_("First round"), cell(), numbers, plan.first_round)
        self._plan(first_round=first, last_round=max(first, plan.last_round))
        last = ui.choice(_("Last round"), cell(), numbers, self.night.plan.last_round)
        self._plan(first_round=min(first, last), last_round=last)
        self._rule(bang=ui.choice(_("Bang"), cell(), _said(_BANGS), rules.bang))
        self._plan(limit_s=ui.choice(_("Time after the first lock"), cell(), limits, plan.limit_s))
        label = _("The last to lock is out (3 or more players)")
        self._rule(last_out=ui.toggle(label, cell(), rules.last_out))
        label = _("Allow a middle finger raised alone")
        self.app.remember(allow_rude=ui.toggle(label, cell(), self.app.settings.allow_rude))
        upright = self.app.settings.upright_cards
        label = _("Easy cards: upright, and marked left or right")
        self.app.remember(upright_cards=ui.toggle(label, cell(), upright))
        label = _("A shot needs its shout (with the microphone)")
        self._rule(needs_shout=ui.toggle(label, cell(), rules.needs_shout))
        ui.text(rules_text(rules, plan), ui.rect(90, 490, 1100, 125), 30, SAND, font=Font.PLAIN)
        if ui.button(_("Done"), ui.rect(490, 628, 300, 68), primary=True) or ui.back():
            self.app.pop(self)

    def _rule(self, **values: Any) -> None:
        setup = self.night.setup
        if (rules := replace(setup.rules, **values)) != setup.rules:
            self.night.setup = replace(setup, rules=rules)
            self.app.remember(rules=replace(rules, lock=LockMode.FLIP))

    def _plan(self, **values: Any) -> None:
        if (plan := replace(self.night.plan, **values)) != self.night.plan:
            self.night.plan = plan
            self.app.remember(game=plan)


def _said(names: dict[Any, str]) -> dict[Any, str]:
    return {value: _(name) for value, name in names.items()}
