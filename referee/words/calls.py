"""What the caller says. A phrase holds at most one name or number, so that it can be made ahead.

No phrase has the word "Bang", which the referee listens for.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from referee import words
from referee.game.asks import About, Ask
from referee.game.pose import FIST, Digit, Finger, Side, Target
from referee.game.rules import Player
from referee.game.scoring import GameResult, Outcome, RoundResult
from referee.game.standings import ranked
from referee.game.verdict import Call, Verdict
from referee.i18n import N_, _, ngettext

_FIRST = (N_("{name} is first!"), N_("Fastest hands: {name}!"), N_("This one goes to {name}!"))
_NOBODY = (N_("Nobody is right."), N_("No winner this time."))
_SORRY = (N_("Sorry, {name}."), N_("Not quite, {name}."), N_("Bad luck, {name}."))
_LEADS = (N_("{name} leads."), N_("{name} is ahead."))
_NO_LOCK = N_("{name} did not lock.")
_STEALS = (
    N_("{name} shoots, but steals nothing."),
    N_("{name} steals a point from"),
    N_("{name} steals two points from"),
)
_WINS = N_("{name} wins the game!")
_QUESTIONS = {
    About.VERDICT: N_("Did {name} get it right?"),
    About.SHOT: N_("Did {name} shoot? Whom?"),
}
_NAME = "{name}."
_TIE, _SHARED = N_("A tie for first place!"), N_("The win is shared!")
_SCORES, _CORRECTION = N_("The scores."), N_("Correction.")
_WHO, _CARDS = N_("Who was first?"), N_("Which cards were dealt?")
_OPEN = N_("The result is provisional.")
_SWAPPED, _SEVERAL = N_("Left and right are swapped."), N_("Several fingers are wrong.")
_HOLD, _SHOW = N_("Hold it…"), N_("Show each finger clearly.")


def count(number: int) -> str:
    return f"{number}."


def question(ask: Ask, result: GameResult, played: RoundResult | None = None) -> list[str]:
    if ask.seat is None:
        return [_(_CARDS)]
    if played and ask.about is About.ORDER:
        return [_(_WHO), *_names(result.player(o.seat) for o in played.asked(About.ORDER))]
    return [_naming(_QUESTIONS[ask.about], result.player(ask.seat))]


def winner(result: GameResult, played: RoundResult) -> list[str]:
    if played.asks:
        return [_(_OPEN)]
    firsts = [result.player(outcome.seat) for outcome in played.outcomes if outcome.place == 1]
    if len(firsts) > 1:
        return [_(_TIE), *_names(firsts)]
    turn = played.round.number
    return [_naming(_varied(_FIRST, turn), *firsts) if firsts else _(_varied(_NOBODY, turn))]


def fault(result: GameResult, played: RoundResult, outcome: Outcome) -> list[str]:
    """Nothing for a lock that is right, or in doubt."""
    player, target = result.player(outcome.seat), played.round.target
    if outcome.verdict is Verdict.NONE:
        return [_naming(_NO_LOCK, player)]
    if outcome.verdict not in (Verdict.WRONG, Verdict.FLAT):
        return []
    sorry = _naming(_varied(_SORRY, played.round.number + outcome.seat), player)
    call, lock = outcome.call, outcome.lock
    if not (lock and call.faults and outcome.verdict is call.verdict):
        return [sorry]
    if not call.doubts and lock.poses.swapped() == target:
        return [sorry, _(_SWAPPED)]
    side, *others = {side for side, _finger in call.faults}
    if len(call.faults) > 1:
        return [sorry, _no_fist(side) if target[side] == FIST and not others else _(_SEVERAL)]
    digit = call.faults[0]
    return [sorry, _wrong_finger(digit, folds=digit[1] in target[side].folded)]


def steal(result: GameResult, outcome: Outcome) -> list[str]:
    if not outcome.bangs or outcome.aim not in result.scores:
        return []
    victims = [result.player(outcome.aim)] if outcome.stolen and outcome.aim else []
    return [_naming(_STEALS[outcome.stolen], result.player(outcome.seat)), *_names(victims)]


def standings(result: GameResult) -> list[str]:
    lines = ([*_names([player]), _points(points)] for _place, player, points in ranked(result))
    return [_(_SCORES), *(phrase for line in lines for phrase in line)]


def leader(result: GameResult) -> list[str]:
    """Nothing, if the lead is shared."""
    first, *others = result.winners
    return [] if others else [_naming(_varied(_LEADS, len(result.rounds)), first)]


def game_winner(result: GameResult) -> list[str]:
    winners = result.winners
    return [_naming(_WINS, *winners)] if len(winners) == 1 else [_(_SHARED), *_names(winners)]


def correction() -> str:
    return _(_CORRECTION)


def hint(call: Call, target: Target) -> str:
    """What a pupil should do next."""
    if not call.faults:
        return _(_HOLD) if call.verdict is Verdict.RIGHT else _(_SHOW)
    side, finger = digit = call.faults[0]
    return (
        _make_fist(side)
        if target[side] == FIST
        else _move(digit, folds=finger in target[side].folded)
    )


def all_hints() -> Iterator[str]:
    yield from (_(_HOLD), _(_SHOW), *map(_make_fist, Side))
    for side, finger, folds in product(Side, Finger, (True, False)):
        yield _move((side, finger), folds=folds)


def all_calls(players: Sequence[Player], most_points: int) -> Iterator[str]:
    """Every phrase of a game, roughly in the order in which they are needed."""
    yield from map(count, (3, 2, 1))
    named = (*_FIRST, _NAME, *_SORRY, _NO_LOCK, *_QUESTIONS.values(), *_LEADS, *_STEALS, _WINS)
    yield from (_naming(text, player) for text in named for player in players)
    yield from map(_, (*_NOBODY, _TIE, _SCORES, _WHO, _CARDS, _OPEN, _CORRECTION))
    yield from map(_points, range(most_points + 1))
    yield from (_(_SWAPPED), _(_SEVERAL), *map(_no_fist, Side), _(_SHARED))
    for side, finger, folds in product(Side, Finger, (True, False)):
        yield _wrong_finger((side, finger), folds=folds)


def _varied(texts: Sequence[str], turn: int) -> str:
    return texts[(turn - 1) % len(texts)]


def _naming(text: str, player: Player) -> str:
    """A name with nothing to pronounce, such as an emoji, gives way to the seat's."""
    has_sound = any(letter.isalnum() for letter in player.name)
    return _(text).format(name=player.name if has_sound else words.seat_name(player.seat))


def _names(players: Iterable[Player]) -> list[str]:
    return [_naming(_NAME, player) for player in players]


def _points(points: int) -> str:
    return ngettext("{count} point", "{count} points", points).format(count=points) + "."


def _no_fist(side: Side) -> str:
    return words.sentence(_("{hand} should be a fist").format(hand=words.hand_name(side))) + "."


def _wrong_finger(digit: Digit, *, folds: bool) -> str:
    text = _("{finger} should be folded") if folds else _("{finger} should be open")
    return words.sentence(text.format(finger=words.digit_name(digit))) + "."


def _make_fist(side: Side) -> str:
    return _("Make a fist of your {hand}.").format(hand=words.hand_name(side))


def _move(digit: Digit, *, folds: bool) -> str:
    text = _("Fold your {finger}.") if folds else _("Open your {finger}.")
    return text.format(finger=words.digit_name(digit))
