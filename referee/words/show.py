"""What the show says to a room. It is short, as it is read from afar."""

from collections.abc import Collection
from dataclasses import replace

from referee import words
from referee.game.answers import TIED
from referee.game.photo_finish import Rival, gap_s
from referee.game.rules import Player
from referee.game.scoring import GameResult, Outcome, RoundResult
from referee.game.standings import Award, Feat
from referee.game.verdict import Verdict
from referee.i18n import _, ngettext
from referee.observe.advice import Advice

_LONGEST_NAME = 12


def short_name(name: str) -> str:
    """It fits in a sentence on the screen."""
    if len(name) <= _LONGEST_NAME:
        return name
    first, *others = name.split() or [""]
    initial = f"{first} {others[-1][0]}." if others else first
    fitting = (short for short in (initial, first) if len(short) <= _LONGEST_NAME)
    return next(fitting, f"{first[: _LONGEST_NAME - 1]}…")


def called(player: Player) -> Player:
    return replace(player, name=short_name(player.name))


def with_short_names(result: GameResult) -> GameResult:
    return replace(result, players=tuple(map(called, result.players)))


def with_seat_names(result: GameResult) -> GameResult:
    """Those who gave no name get their seat's in this language."""
    players = (
        replace(p, name=words.seat_name(p.seat)) if p.name == f"Player {p.seat}" else p
        for p in result.players
    )
    return replace(result, players=tuple(players))


def reasons(outcome: Outcome, result: GameResult, played: RoundResult) -> list[str]:
    """One plain reason for a verdict, and then shorter ones for where there is less room."""
    reason, count = words.reason_text(outcome, played.round), len(outcome.call.faults)
    if reason:
        counted = ngettext("{count} finger is wrong", "{count} fingers are wrong", count)
        is_own_call = count and outcome.verdict is outcome.call.verdict
        return [words.sentence(reason), counted.format(count=count) if is_own_call else ""]
    if outcome.verdict is Verdict.RIGHT:
        return [words.head_start_text(result.player(outcome.seat)) or _("All fingers right")]
    return [_("Did not lock")]


def shot_reasons(outcome: Outcome, result: GameResult, played: RoundResult) -> list[str]:
    """As `reasons`, for a right lock's shot, or for being shot. There may be none."""
    if outcome.verdict is not Verdict.RIGHT:
        return []
    if outcome.bangs:
        return [words.shot_text(outcome, result), words.shout(outcome.bangs)]
    shot = words.shot_by_text(outcome, result, played)
    return [shot, _("Shot!")] if shot else []


def chief_advice(advice: Collection[Advice]) -> str:
    """The most pressing thing that is wrong with the picture, or nothing."""
    return next((words.advice_text(kind) for kind in Advice if kind in advice), "")


def place_options(played: RoundResult, seat: int) -> tuple[dict[int, str], int]:
    """The places that a right lock can be given, with their names, and the one that it has."""
    places = [outcome.place for outcome in played.outcomes if outcome.place]
    options = {1: words.place_name(1), TIED: _("Tied for first")}
    options |= {place: words.place_name(place) for place in range(2, len(places) + 1)}
    own = played.outcome(seat).place or 1
    return options, TIED if own == 1 and places.count(1) > 1 else own


def milliseconds(time_s: float) -> str:
    return f"{time_s * 1000:.0f}\N{NO-BREAK SPACE}ms"


def gap_text(rivals: list[Rival]) -> str:
    """How far apart two locks were, if that is known."""
    gap = gap_s(rivals)
    if gap is None:
        return ""
    apart = _("{time} apart").format(time=milliseconds(gap) if gap < 1 else words.seconds(gap))
    is_tie = all(rival.outcome.place == 1 for rival in rivals)
    return words.labelled(_("Tie"), apart) if is_tie else apart


def award_texts(award: Award) -> tuple[str, str]:
    """Its name, and what earned it."""
    count = round(award.amount)
    match award.feat:
        case Feat.FASTEST:
            return _("Fastest draw"), words.seconds(award.amount)
        case Feat.STEALS:
            text = ngettext("{count} point stolen", "{count} points stolen", count)
            return _("Sharpshooter"), text.format(count=count)
        case Feat.ACCURACY:
            return _("Sharpshooter"), _("{share}% right").format(share=round(100 * award.amount))
        case Feat.COMEBACK:
            text = ngettext("up {count} place", "up {count} places", count)
            return _("Comeback"), text.format(count=count)
