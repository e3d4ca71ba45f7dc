"""The rounds that have ended, with the ways to change their calls."""

from collections.abc import Sequence
from functools import partial

from referee import words
from referee.engine.flow.base import Phase
from referee.export.pictures import token_image
from referee.game.answers import CHANGES, placed
from referee.game.corrections import Correction
from referee.game.events import Corrected, Deck
from referee.game.scoring import GameResult, Outcome, RoundResult
from referee.i18n import _
from referee.web.figures import card_figures, lock_picture, target_figures
from referee.web.queries import no_shot_key, picker, victim_keys
from referee.web.shown import Group, Key, Offers, Recap, Ruling, colour_of
from referee.web.sitting import Sitting
from referee.words.show import place_options


def recaps(sitting: Sitting, offers: Offers) -> list[Recap]:
    """The last comes first. None shows during a round, and the scoreboard has only the last."""
    view = sitting.view
    if view.phase not in (Phase.VERDICT, Phase.OVER):
        return []
    rounds = view.result.rounds[::-1]
    if not offers.may_press:
        rounds = rounds[:1] if view.phase is Phase.VERDICT else ()
    return [_recap(sitting, offers, shown) for shown in rounds]


def _recap(sitting: Sitting, offers: Offers, shown: RoundResult) -> Recap:
    view, round_ = sitting.view, shown.round
    may_check = offers.may_press and view.plan.deck is not Deck.SCREEN
    outcomes = sorted(shown.played, key=lambda outcome: (not outcome.place, outcome.place))
    return Recap(
        words.round_name(round_),
        words.headline(view.result, shown),
        card_figures(offers, round_.cards),
        target_figures(offers, round_.target),
        [_ruling(sitting, offers, shown, outcome) for outcome in outcomes],
        picker(sitting, offers, view.played_as(round_.number)) if may_check else None,
    )


def _ruling(sitting: Sitting, offers: Offers, shown: RoundResult, outcome: Outcome) -> Ruling:
    result = sitting.view.result
    player, story = result.player(outcome.seat), words.story(outcome, result, shown)
    if outcome.lock and outcome.lock.seen:
        story = f"{story} · {words.lock_time(outcome.lock, shown.round)}"
    return Ruling(
        player.name,
        colour_of(player),
        offers.picture(outcome.verdict, partial(token_image, outcome.verdict)),
        story,
        words.gains(outcome),
        lock_picture(offers, outcome, sitting.frame_at),
        _changes(offers, result, shown, outcome) if offers.may_press else [],
    )


def _changes(
    offers: Offers, result: GameResult, shown: RoundResult, outcome: Outcome
) -> list[Group]:
    def key(label: str, changes: Sequence[Correction], *, stands: bool) -> Key:
        return Key(label, "", "chosen") if stands else offers.key(label, Corrected(tuple(changes)))

    number, seat = shown.round.number, outcome.seat
    verdicts = [
        key(
            words.sentence(words.verdict_name(verdict)),
            [Correction(number, seat, verdict)],
            stands=verdict is outcome.verdict,
        )
        for verdict in CHANGES
    ]
    groups = [Group(verdicts, _("Verdict"))]
    if outcome.place and sum(other.place is not None for other in shown.outcomes) > 1:
        names, own = place_options(shown, seat)
        places = [key(name, placed(shown, seat, n), stands=n == own) for n, name in names.items()]
        groups.append(Group(places, _("Order")))
    if outcome.bang_hands:
        victims = victim_keys(offers, result, shown, outcome)
        nobody = no_shot_key(offers, _("Nobody"), shown, outcome)
        groups.append(Group([*victims, nobody], _("Shot at")))
    return groups
