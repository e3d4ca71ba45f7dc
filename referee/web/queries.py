"""The question that stands, as the remote asks it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from referee import words
from referee.draw.overlays.exhibits import Exhibit, exhibits
from referee.engine.flow.base import Phase
from referee.engine.night import commands as do
from referee.engine.night.prompts import why_cards_are_wanted
from referee.engine.night.view import NightView, Offer
from referee.export.pictures import face_image
from referee.game.answers import Reply, may_have_shot, replies, shot_at
from referee.game.asks import About, Ask
from referee.game.cards import CARDS, MOST_CARDS, Card
from referee.game.corrections import Correction
from referee.game.events import Corrected, Entered
from referee.game.kinds import NUMBERS, Idle, Kind
from referee.game.lock import Played
from referee.game.scoring import GameResult, Outcome, RoundResult
from referee.game.verdict import shared_pose
from referee.i18n import _
from referee.observe.cards.sighting import SeenCard
from referee.web.figures import card_picture, exhibit_figure, lock_picture, target_figures
from referee.web.shown import Figure, Group, Key, Offers, Picker, Query, colour_of
from referee.web.sitting import Sitting


def query(sitting: Sitting, offers: Offers) -> Query | None:
    """A page that can only watch gets the question, and no way to answer it."""
    found = _standing(sitting, offers if offers.may_press else Offers(may_press=False))
    return Query(found.title, found.why) if found and not offers.may_press else found


def picker(sitting: Sitting, offers: Offers, played: Played) -> Picker:
    """It begins with the cards that are known or, failing that, were seen."""
    round_ = played.round
    deal = sitting.host.flow.deal_of(round_.number) if sitting.host else None
    seen = [card.kind for card in (deal.seen if deal else ()) if isinstance(card.kind, Card)]
    first_s = min((lock.time_s for lock in played.locks.values()), default=None)
    table = None
    if first_s is not None:
        table = exhibit_figure(offers, Exhibit(first_s, _("The table")), sitting.frame_at, "wide")
    least, most = cards_due(played)
    return Picker(round_.number, least, most, list(map(str, round_.cards or seen))[:most], table)


def cards_due(played: Played) -> tuple[int, int]:
    """The fewest and the most."""
    round_ = played.round
    return min(round_.number, MOST_CARDS), min(max(round_.number, len(round_.cards)), MOST_CARDS)


def victim_keys(
    offers: Offers, result: GameResult, played: RoundResult, outcome: Outcome, bangs: int = 0
) -> list[Key]:
    """With `bangs`, they also say how many hands shot."""

    def shot(victim: int | None) -> Corrected:
        word = shot_at(played.round.number, outcome, victim)
        return Corrected((replace(word, shot=True, bangs=bangs) if bangs else word,))

    others = [result.player(other.seat) for other in played.played if other.seat != outcome.seat]
    keys = [offers.player_key(victim, shot(victim.seat)) for victim in others]
    return keys or [offers.key(_("Bang!"), shot(None))]


def no_shot_key(offers: Offers, label: str, played: RoundResult, outcome: Outcome) -> Key:
    return offers.key(
        label, Corrected((Correction(played.round.number, outcome.seat, shot=False),))
    )


def _standing(sitting: Sitting, offers: Offers) -> Query | None:
    view, result = sitting.view, sitting.view.result
    if view.is_paused or sitting.host is None:
        return None
    if unknown := sitting.host.unknown_cards:
        return _about_face(sitting, offers, unknown[0])
    if played := view.wanting_cards:
        return _about_cards(sitting, offers, played)
    if view.phase is Phase.VERDICT and result.questions:
        shown, ask = result.questions[0]
        found = Query(words.question(ask, result, shown), words.why_asked(ask, result, shown))
        ways = {About.VERDICT: _add_verdict, About.ORDER: _add_order, About.SHOT: _add_shot}
        ways[ask.about](found, sitting, offers, shown, ask)
        return found
    if view.offer and view.offer.may_be:
        return _about_hands(view, offers, view.offer)
    if view.phase is Phase.VERDICT:
        shown = result.rounds[-1]
        for outcome in may_have_shot(shown, view.corrections)[:1]:
            keys = victim_keys(offers, result, shown, outcome)
            keys.append(no_shot_key(offers, _("No"), shown, outcome))
            title = words.question(Ask(About.SHOT, outcome.seat), result, shown)
            return Query(title, groups=[Group(keys)])
    return None


def _add_verdict(
    found: Query, sitting: Sitting, offers: Offers, shown: RoundResult, ask: Ask
) -> None:
    assert ask.seat
    outcome = shown.outcome(ask.seat)
    found.figures = _exhibits(sitting, offers, shown, ask)
    if not found.figures and (picture := lock_picture(offers, outcome, sitting.frame_at)):
        found.figures = [Figure(picture, style="wide")]
    found.figures += target_figures(offers, shown.round.target)
    looks = {
        Reply.YES: (_("Yes"), "yes"),
        Reply.FIRST: (_("Yes, and first"), "yes"),
        Reply.NO: (_("No"), "no"),
        Reply.NO_LOCK: (_("Did not lock"), ""),
    }
    keys = [
        offers.key(looks[reply][0], Corrected((word,)), looks[reply][1])
        for reply, word in replies(shown.round.number, outcome).items()
    ]
    found.groups = [Group(keys)]


def _add_order(
    found: Query, sitting: Sitting, offers: Offers, shown: RoundResult, _ask: Ask
) -> None:
    asked = shown.asked(About.ORDER)
    found.may_tie = any(outcome.place == 1 for outcome in asked)
    for player in (sitting.view.result.player(outcome.seat) for outcome in asked):
        found.racers.append(Key(player.name, str(player.seat), colour=colour_of(player)))
        for figure in _exhibits(sitting, offers, shown, Ask(About.ORDER, player.seat)):
            figure.caption = f"{player.name} · {figure.caption}"
            found.figures.append(figure)


def _add_shot(found: Query, sitting: Sitting, offers: Offers, shown: RoundResult, ask: Ask) -> None:
    assert ask.seat
    outcome, result = shown.outcome(ask.seat), sitting.view.result
    found.figures = _exhibits(sitting, offers, shown, ask)
    for bangs in range(1, outcome.bang_hands + 1):
        keys = victim_keys(offers, result, shown, outcome, bangs=bangs)
        found.groups.append(Group(keys, words.shout(bangs) if outcome.bang_hands > 1 else ""))
    found.groups.append(Group([no_shot_key(offers, _("No"), shown, outcome)]))


def _exhibits(sitting: Sitting, offers: Offers, shown: RoundResult, ask: Ask) -> list[Figure]:
    found = exhibits(ask, sitting.view.result, shown)
    return [exhibit_figure(offers, exhibit, sitting.frame_at) for exhibit in found]


def _about_cards(sitting: Sitting, offers: Offers, played: Played) -> Query:
    found = Query(_("Which cards were dealt?"), why_cards_are_wanted(sitting.view))
    found.picker = picker(sitting, offers, played)
    pose, count = shared_pose(played.locks.values())
    if pose and not (played.round.has_target and pose == played.round.target):
        found.figures = target_figures(offers, pose)
        title = _("{count} players locked this. Is it the target?").format(count=count)
        key = offers.key(_("Yes, it is"), Entered(played.round.number, target=pose), "yes")
        found.groups = [Group([key], title)]
    return found


def _about_face(sitting: Sitting, offers: Offers, card: SeenCard) -> Query:
    """People who would rather not teach it can pick the round's cards below."""
    assert card.face

    def keys(kinds: Sequence[Kind]) -> list[Key]:
        return [
            offers.key(
                words.kind_name(kind),
                do.NameCard(card.key, kind),
                picture=card_picture(offers, kind) if isinstance(kind, Card) else "",
            )
            for kind in kinds
        ]

    face = offers.picture(("face", card.key, id(card.face)), partial(face_image, card.face))
    return Query(
        _("Which card is this?"),
        _("The referee remembers your answer."),
        [Figure(face)],
        [Group(keys(CARDS)), Group(keys([*NUMBERS, *Idle]))],
        picker=picker(sitting, offers, sitting.view.played[-1]),
    )


def _about_hands(view: NightView, offers: Offers, offer: Offer) -> Query:
    players = [view.seats[seat - 1].player for seat in offer.may_be]
    if offer.is_swap:
        names = words.listed(player.name for player in players)
        yes = offers.key(_("Yes"), do.Swap(*offer.may_be), "yes")
        title = _("Have {names} changed places?").format(names=names)
        return Query(title, groups=[Group([yes, offers.key(_("No"), do.Decline(), "no")])])
    keys = [offers.player_key(player, do.Admit(player.seat)) for player in players]
    keys += [offers.key(_("Newcomer"), do.Admit(), "chief")] * offer.has_room
    keys.append(offers.key(_("Onlooker"), do.Decline()))
    return Query(_("Whose hands are these?"), groups=[Group(keys)])
