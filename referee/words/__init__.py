"""The game's values in words, in the language of the screens. This module needs no Pygame."""

from collections.abc import Collection, Iterable, Sequence

from referee.game.asks import About, Ask
from referee.game.cards import Card, Motif
from referee.game.kinds import Idle, Kind
from referee.game.lock import Lock, Round
from referee.game.pose import FIST, FLAT, Digit, Finger, Pose, Side
from referee.game.rules import Player
from referee.game.scoring import GameResult, Outcome, RoundResult
from referee.game.shouts import SeatShout
from referee.game.target import Effect, Step, explain, worked_out
from referee.game.verdict import Verdict
from referee.i18n import N_, _, language, ngettext
from referee.observe.advice import Advice
from referee.ruling.shouts import shouted_before

_FINGERS = (
    N_("thumb"),
    N_("index finger"),
    N_("middle finger"),
    N_("ring finger"),
    N_("little finger"),
)
_SHORT_FINGERS = (N_("thumb"), N_("index"), N_("middle"), N_("ring"), N_("little"))
_DIGITS = {Side.LEFT: N_("left {finger}"), Side.RIGHT: N_("right {finger}")}
_SIDES = {Side.LEFT: N_("Left"), Side.RIGHT: N_("Right")}
_HANDS = {Side.LEFT: N_("left hand"), Side.RIGHT: N_("right hand")}
_VERDICTS = {
    Verdict.RIGHT: N_("right"),
    Verdict.FLAT: N_("flat hand"),
    Verdict.WRONG: N_("wrong"),
    Verdict.NONE: N_("no lock"),
    Verdict.UNSURE: N_("unsure"),
}
_PLACES = (N_("1st"), N_("2nd"), N_("3rd"), N_("4th"), N_("5th"), N_("6th"), N_("7th"), N_("8th"))
_ADVICE = {
    Advice.DARK: N_("The hands are hard to see. Add light, or play on a lighter cloth."),
    Advice.FLICKER: N_("The light flickers. Use another lamp, or do not dim this one."),
    Advice.OUT_OF_FOCUS: N_("The picture is out of focus. Wipe the lens, or move the camera back."),
    Advice.NO_HANDS: N_(
        "No hands found: they may be too small. Move the camera closer, or use a larger picture."
    ),
    Advice.SMALL_HANDS: N_("The hands are too small in the picture. Move the camera closer."),
    Advice.LOW_ANGLE: N_("The camera is too low. Raise it, so that it looks down on the table."),
    Advice.HAND_OUT_OF_VIEW: N_("A hand is out of view. Move it in, or move the camera back."),
    Advice.LOW_FRAME_RATE: N_(
        "The camera sends few pictures, so close races will tie. More light often speeds it up."
    ),
}
_MOST_NAMED = 2  # more fingers than this are counted instead


def sentence(text: str) -> str:
    """With a capital first letter. Unlike `str.capitalize`, it leaves the rest alone."""
    return text[:1].upper() + text[1:]


def listed(items: Iterable[str]) -> str:
    *others, last = items
    return _("{others} and {last}").format(others=", ".join(others), last=last) if others else last


def labelled(subject: str, text: str) -> str:
    return _("{subject}: {text}").format(subject=subject, text=text) if text else subject


def finger_name(finger: Finger) -> str:
    return _(_FINGERS[finger])


def digit_name(digit: Digit) -> str:
    """Such as "right ring finger"."""
    return _(_DIGITS[digit[0]]).format(finger=finger_name(digit[1]))


def side_name(side: Side) -> str:
    return _(_SIDES[side])


def hand_name(side: Side) -> str:
    return _(_HANDS[side])


def verdict_name(verdict: Verdict) -> str:
    return _(_VERDICTS[verdict])


def place_name(place: int) -> str:
    return _(_PLACES[place - 1]) if place <= len(_PLACES) else str(place)


def motif_name(motif: Motif) -> str:
    if motif is Motif.OPEN:
        return _("open hand")
    return _("Bang") if motif is Motif.BANG else finger_name(Finger[motif.name])


def card_name(card: Card) -> str:
    return labelled(side_name(card.side), motif_name(card.motif))


def kind_name(kind: Kind) -> str:
    if isinstance(kind, Card):
        return card_name(kind)
    if isinstance(kind, int):
        return _("Round {number}").format(number=kind)
    return _("The back of a card") if kind is Idle.BACK else _("No card of the game")


def seat_name(seat: int) -> str:
    """For a player who gave none."""
    return _("Player {seat}").format(seat=seat)


def round_name(round_: Round) -> str:
    return _("Round {number}").format(number=round_.number)


def number(value: float, decimals: int) -> str:
    text = f"{value:.{decimals}f}".replace("-", "\N{MINUS SIGN}")
    return text if language() == "en" else text.replace(".", ",")


def seconds(time_s: float, decimals: int = 2) -> str:
    return f"{number(time_s, decimals)}\N{NO-BREAK SPACE}s"


def points_text(points: int) -> str:
    return ngettext("{count} point", "{count} points", abs(points)).format(count=points)


def lock_time(lock: Lock, round_: Round) -> str:
    """As `time_in`, or a span if the lock's moment was hidden."""
    return time_in(round_, *([] if lock.from_s is None else [lock.earliest_s]), lock.time_s)


def time_in(round_: Round, *times_s: float) -> str:
    """On the round's clock. If its start is only a guess, on that of the video."""
    *first, last = (seconds(s if round_.is_guessed else round_.elapsed_s(s)) for s in times_s)
    text = "\N{EN DASH}".join([*(time.split()[0] for time in first), last])
    return _("at {time}").format(time=text) if round_.is_guessed else text


def signed(points: int) -> str:
    return f"{points:+d}".replace("-", "\N{MINUS SIGN}") if points else "0"


def gains(outcome: Outcome) -> str:
    """What was won and what was stolen from it, such as "+2 −2"."""
    parts = outcome.award + outcome.stolen, -outcome.lost
    return " ".join(signed(points) for points in parts if points)


def head_start_text(player: Player) -> str:
    time = seconds(player.head_start_s, 1 if player.head_start_s % 1 else 0)
    return _("{time} head start").format(time=time) if player.head_start_s else ""


def teach_again(name: str, profile: str) -> str:
    command = f'referee calibrate "{profile}" --teach "{name}"'
    return _("{name} taught an earlier finger model. To teach this one: {command}").format(
        name=name, command=command
    )


def advice_text(advice: Advice) -> str:
    """What is wrong with the picture, and the remedy."""
    return _(_ADVICE[advice])


def pose_text(pose: Pose) -> str:
    if pose == FIST:
        return _("a fist")
    return (
        _("a flat hand") if pose == FLAT else _("fold {fingers}").format(fingers=_some(pose.folded))
    )


def step_text(step: Step) -> str:
    """What one card does to its hand."""
    if step.effect is Effect.CANCELS:
        return _("an open hand cancels every fold")
    if step.effect is Effect.RESTORES:
        return _("two open hands cancel each other")
    if step.effect is Effect.CANCELLED:
        return _("cancelled by the open hand")
    parts = [_("fold {fingers}").format(fingers=_some(step.folds))] if step.folds else []
    return ", ".join(parts + ([_twice(step.reopens)] if step.reopens else []))


def why_text(cards: Sequence[Card], side: Side) -> str:
    """In one line, why the cards give this hand its target."""
    steps = [step for step in explain(cards) if step.card.side is side]
    pose = worked_out(cards)[side]
    open_hands = sum(step.card.motif is Motif.OPEN for step in steps)
    twice = {finger for step in steps for finger in step.reopens} - pose.folded
    if open_hands % 2:
        parts = [_("an open hand cancels every fold")]
    else:
        parts = [_("two open hands cancel each other")] if open_hands else []
        parts += [_twice(twice)] if twice else []
    ending = _("no fold, so a fist") if pose == FLAT else pose_text(pose)
    return " ".join(f"{sentence(part)}." for part in (*parts, ending))


def target_text(round_: Round, side: Side) -> str:
    """Like `why_text`, but also for a target that people gave without its cards."""
    if round_.entered:
        return f"{sentence(pose_text(round_.entered[side]))}."
    return why_text(round_.cards, side)


def reason_text(outcome: Outcome, round_: Round) -> str:
    """Why a lock got its verdict, such as "right ring finger should be folded"; or nothing."""
    call, lock = outcome.call, outcome.lock
    if outcome.verdict is not call.verdict:
        return _("decided by the players")
    if lock is None or call.verdict is Verdict.RIGHT:
        return ""
    if lock.long_hidden:
        return _("hidden or blurred for {time} while locking").format(
            time=seconds(lock.time_s - lock.earliest_s, 1)
        )
    if not lock.seen:
        return _("may have locked unseen") if lock.own else _("one hand may be another person's")
    if call.verdict is Verdict.UNSURE:
        if len(call.doubts) > _MOST_NAMED:
            return _("can't make out {count} fingers").format(count=len(call.doubts))
        return _("can't make out the {fingers}").format(
            fingers=listed(map(digit_name, call.doubts))
        )
    if not call.doubts and lock.poses.swapped() == round_.target:
        return _("left and right swapped")
    return ", ".join(
        text
        for side in Side
        for text in _faults(
            side, [f for s, f in call.faults if s is side], lock.poses[side], round_.target[side]
        )
    )


def shout(bangs: int) -> str:
    return " ".join([_("Bang!")] * bangs)


def shot_text(outcome: Outcome, result: GameResult) -> str:
    """The shot that a seat fired, or the Bang pose that it held without shooting; or nothing."""
    if not outcome.bangs:
        if outcome.bang_hands and outcome.lock and outcome.lock.is_unshouted:
            return _("No shout, so no shot")
        return _("Bang pose, no shot") if outcome.bang_hands else ""
    bangs = shout(outcome.bangs)
    if outcome.aim not in result.scores:
        return bangs
    text = (
        ngettext(
            "{shout} Steals {count} point from {name}",
            "{shout} Steals {count} points from {name}",
            outcome.stolen,
        )
        if outcome.stolen
        else _("{shout} {name} has nothing to steal")
    )
    return text.format(shout=bangs, count=outcome.stolen, name=result.player(outcome.aim).name)


def story(
    outcome: Outcome, result: GameResult, round_result: RoundResult, *, brief: bool = False
) -> str:
    """A seat's whole round in one line: its place or verdict, the reason, and any shot.

    A `brief` one counts the wrong fingers instead of naming them.
    """
    reason = reason_text(outcome, round_result.round)
    count = len(outcome.call.faults)
    if brief and count and outcome.verdict is outcome.call.verdict is Verdict.WRONG:
        reason = ngettext("{count} finger", "{count} fingers", count).format(count=count)
    verdict = place_name(outcome.place) if outcome.place else verdict_name(outcome.verdict)
    if Ask(About.ORDER, outcome.seat) in round_result.asks:
        reason = _("place in doubt")
    doubted = Ask(About.SHOT, outcome.seat) in round_result.asks
    parts = (
        sentence(labelled(verdict, reason)),
        head_start_text(result.player(outcome.seat)) if outcome.place else "",
        _("Shot in doubt") if doubted else shot_text(outcome, result),
        shot_by_text(outcome, result, round_result),
    )
    return sentence(_("sat out")) if outcome.sat_out else " · ".join(filter(None, parts))


def shot_by_text(outcome: Outcome, result: GameResult, round_result: RoundResult) -> str:
    shots = (other for other in round_result.outcomes if other.bangs and other.aim == outcome.seat)
    names = [result.player(other.seat).name for other in shots]
    return _("Shot by {names}").format(names=listed(names)) if names else ""


def question(ask: Ask, result: GameResult, round_result: RoundResult) -> str:
    """What people are asked. All the asks about one round's order are one question."""
    if ask.seat is None:
        return _("Which cards were dealt?")
    if ask.about is About.ORDER:
        names = (result.player(o.seat).name for o in round_result.asked(About.ORDER))
        return _("In which order did {names} lock?").format(names=listed(names))
    is_shot = ask.about is About.SHOT
    text = _("Did {name} shoot? Whom?") if is_shot else _("Did {name} get it right?")
    return text.format(name=result.player(ask.seat).name)


def why_asked(ask: Ask, result: GameResult, round_result: RoundResult) -> str:
    round_ = round_result.round
    if ask.seat is None and round_.surplus:
        return _("More cards were seen than this round has")
    if ask.seat is None and not round_.missing:
        return _("Nobody matches these cards, and two players agree on another pose")
    if ask.seat is None and round_.unchecked:
        return ngettext(
            "{count} card is hidden or unknown",
            "{count} cards are hidden or unknown",
            round_.missing,
        ).format(count=round_.missing)
    if ask.seat is None:
        return ngettext(
            "{count} card could not be seen", "{count} cards could not be seen", round_.missing
        ).format(count=round_.missing)
    if ask.about is About.ORDER:
        asked = round_result.asked(About.ORDER)
        hidden = [o.seat for o in asked if o.lock and o.lock.from_s is not None]
        names = listed(result.player(seat).name for seat in hidden or [ask.seat])
        return labelled(_("The camera missed the moment of the lock"), names)
    if ask.about is About.SHOT:
        return _why_shot_is_asked(round_result.outcome(ask.seat), round_result)
    return sentence(reason_text(round_result.outcome(ask.seat), round_))


def headline(result: GameResult, round_result: RoundResult) -> str:
    """Who won a round."""
    if round_result.asks:
        return _("Provisional result")
    names = [result.player(o.seat).name for o in round_result.outcomes if o.place == 1]
    if len(names) > _MOST_NAMED:
        return _("A tie for first place")
    if not names:
        return _("Nobody is right")
    text = ngettext("{names} is first!", "{names} tie for first!", len(names))
    return text.format(names=listed(names))


def standings_name(result: GameResult) -> str:
    return _("Provisional standings") if result.open_asks else _("Final standings")


def winners_text(result: GameResult) -> str:
    names = [player.name for player in result.winners]
    if not names:
        return _("Nobody played")
    return ngettext("{names} wins!", "{names} share the win!", len(names)).format(
        names=listed(names)
    )


def shouts_text(result: GameResult, round_result: RoundResult) -> str:
    """When a round's shouts came, and whose they were; or nothing."""

    def told(heard: SeatShout) -> str:
        name = result.player(heard.seat).name if heard.seat else _("someone")
        name = _("perhaps {name}").format(name=name) if heard.seat and not heard.is_sure else name
        return f"{name} ({time_in(round_result.round, heard.time_s)})"

    shouts = round_result.shouts
    return labelled(_("Shouts"), ", ".join(map(told, shouts))) if shouts else ""


def _why_shot_is_asked(outcome: Outcome, round_result: RoundResult) -> str:
    lock = outcome.lock
    if lock and lock.is_unshouted:
        return _("The camera saw the aim, but the shout may have been missed")
    own = shouted_before(lock, round_result.shouts, outcome.seat) if lock else []
    if any(heard.is_sure for heard in own) and outcome.bangs:
        return _("The shout was heard, but the camera could not make out the shot")
    if own and not outcome.bangs:
        return _("A shout was heard, but the camera saw no aim")
    return _("There was a sign of a shot, but the camera could not make it out")


def _faults(side: Side, fingers: Sequence[Finger], shown: Pose, due: Pose) -> list[str]:
    if fingers and due == FIST and (shown == FLAT or len(fingers) > _MOST_NAMED):
        return [_("{hand} should be a fist").format(hand=hand_name(side))]
    if len(fingers) > _MOST_NAMED:
        return [
            _("{hand} has {count} fingers wrong").format(hand=hand_name(side), count=len(fingers))
        ]
    folded, opened = _("{finger} should be folded"), _("{finger} should be open")
    return [
        (folded if finger in due.folded else opened).format(finger=digit_name((side, finger)))
        for finger in fingers
    ]


def _twice(fingers: Collection[Finger]) -> str:
    return ngettext(
        "{fingers} asked twice stays open", "{fingers} asked twice stay open", len(fingers)
    ).format(fingers=_some(fingers))


def _some(fingers: Collection[Finger]) -> str:
    names = _FINGERS if len(fingers) == 1 else _SHORT_FINGERS
    return listed(_(names[finger]) for finger in sorted(fingers))
