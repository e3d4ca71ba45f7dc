"""Judging a recording from start to finish, as fast as it can be read."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from pathlib import Path

from referee.engine.false_seats import keys_at, without
from referee.engine.listener import Listener
from referee.engine.referee import Referee
from referee.engine.setup import Setup
from referee.game.asks import About, Ask
from referee.game.cards import parse_deal
from referee.game.lock import Lock, Round
from referee.game.scoring import GameResult
from referee.game.verdict import Verdict, call_lock
from referee.i18n import _
from referee.records.profiles import load_profile, parse_profile
from referee.records.results import Json, result_json, shout_json
from referee.records.rounds import read_rounds, rounds_beside
from referee.records.sidecar import Sidecar, read_sidecar, sidecar_path
from referee.records.storage import replacing
from referee.records.traces import TraceWriter
from referee.ruling.dealing import dealt_rounds
from referee.ruling.observations import Observations
from referee.ruling.rounds import possible_locks, rule
from referee.video.decode.ahead import Ahead
from referee.video.decode.file import VideoFile
from referee.video.frame import Frame

Progress = Callable[[float, float | None], None]
"""Takes the seconds of video done, and the whole length if that is known."""


@dataclass(frozen=True, slots=True)
class Judgement:
    result: GameResult
    observations: Observations
    locks: tuple[tuple[int, Lock], ...] | None
    """Every lock with its seat, when the rounds are unknown."""
    warnings: tuple[str, ...]

    def as_json(self, video: str) -> Json:
        advice = [advice.value for advice in sorted(self.observations.advice)]
        notes: Json = {"advice": advice, "warnings": list(self.warnings)}
        if heard := self.observations.heard:
            notes |= {"shouts": [shout_json(shout) for shout in heard.shouts]}
        return result_json(self.result, video, self.locks) | notes


def observe(
    frames: Iterable[Frame],
    setup: Setup,
    progress: Callable[[float], None] | None = None,
    trace: Path | None = None,
    listener: Listener | None = None,
) -> Observations:
    """Run the referee over the frames. `progress` is given each frame's time."""
    with ExitStack() as stack:
        writer = None
        if trace:
            draft = stack.enter_context(replacing(trace))
            writer = TraceWriter(stack.enter_context(draft.open("w", encoding="utf-8")))
        referee = stack.enter_context(Referee(setup, writer.add if writer else None))
        for frame in feeding(referee, frames, listener or Listener()):
            if progress:
                progress(frame.time_s)
        if writer:
            writer.finish(referee.observations)
        return referee.observations


def listener_for(video: VideoFile, setup: Setup) -> Listener:
    return Listener() if setup.heard else Listener.to(video, setup.names)


def feeding(referee: Referee, frames: Iterable[Frame], listener: Listener) -> Iterator[Frame]:
    """Each frame once the referee has seen it, and heard its sound. Then both are finished."""
    with closing(listener):
        for frame in frames:
            listener.catch_up(frame.time_s)
            referee.heard = listener.heard or referee.heard
            referee.feed(frame)
            yield frame
        listener.finish()
    referee.heard = listener.heard or referee.heard
    referee.finish()


def saved_setup(video: Path) -> Setup:
    """The names and rules that were saved beside the video, or the defaults."""
    sidecar = read_sidecar(video)
    if sidecar.profile_toml:
        profile = parse_profile(sidecar.profile_toml, sidecar.profile, sidecar_path(video))
    else:
        profile = load_profile(sidecar.profile)
    return Setup(sidecar.rules, profile, sidecar.names, sidecar.mirrored)


def choose_rounds(
    video: Path, rounds: Path | None = None, cards: str | None = None
) -> tuple[Round, ...]:
    """The rounds of a rounds file, else one round of `cards`, else those beside the video."""
    if rounds is not None:
        return read_rounds(rounds)
    if cards is not None:
        return (Round(1, 0.0, parse_deal(cards), is_guessed=True),)
    beside = rounds_beside(video)
    return read_rounds(beside) if beside.is_file() else ()


def judge_recording(
    video: Path,
    setup: Setup,
    rounds: Sequence[Round],
    progress: Progress = lambda *_: None,
    trace: Path | None = None,
) -> Judgement:
    """Judge the rounds or, with none given, those dealt on the table.

    The hands' traces are written to `trace`.
    """
    sidecar = read_sidecar(video)
    file = VideoFile(video, mirrored=setup.mirrored)
    recorded = setup.as_recorded(sidecar).watching_cards(wanted=not rounds)
    listener = listener_for(file, recorded)
    with Ahead(file) as frames:
        observations = observe(
            frames, recorded, lambda time_s: progress(time_s, file.duration_s), trace, listener
        )
    observations = without(observations, keys_at(observations, sidecar.false_seats))
    rounds = sidecar.with_missing(rounds) or dealt_rounds(observations)
    players = sidecar.with_head_starts(setup.players(observations))
    result = rule(observations, rounds, players, setup.rules, sidecar.corrections(rounds))
    warnings = [*file.warnings, *warnings_about(result, observations, setup, sidecar)]
    result = filmed(result, observations)
    warnings += map(str, listener.faults)
    warnings += _about_cards(result, is_boxed=setup.boxed_cards is not None)
    locks = None if rounds else tuple(possible_locks(observations, setup.rules.lock))
    return Judgement(result, observations, locks, tuple(warnings))


def _about_cards(result: GameResult, *, is_boxed: bool) -> Iterator[str]:
    command = f"`referee replay{' --deck boxed' * is_boxed}`"
    remedy = _("Check it in {command}.").format(command=command)
    for played in result.rounds:
        round_ = played.round
        if round_.missing and round_.unchecked:
            text = _("Round {number}: {count} of its cards could not be seen, or are not known.")
        elif round_.missing:
            text = _("Round {number}: {count} of its cards could not be seen.")
        elif round_.surplus:
            text = _("Round {number}: more cards were seen than it should have.")
        elif Ask(About.CARDS) in played.asks:
            text = _("Round {number}: nobody matches its cards, and two agree on another pose.")
        else:
            continue
        yield f"{text.format(number=round_.number, count=round_.missing)} {remedy}"


def filmed(result: GameResult, observations: Observations) -> GameResult:
    """The result without the rounds that start after the video ends. Nobody failed to lock them."""
    rounds = list(result.rounds)
    while rounds and rounds[-1].round.start_s > observations.until_s:
        rounds.pop()
    return replace(result, rounds=tuple(rounds))


def seems_mirrored(result: GameResult) -> bool:
    """Whether swapping left and right would put right most wrong locks, and more than it spoils."""
    wrong = mended = spoiled = 0
    for played in result.rounds:
        for outcome in played.outcomes:
            if outcome.lock is None:
                continue
            swapped = replace(outcome.lock, hands=outcome.lock.hands.swapped())
            then_right = call_lock(swapped, played.round.target).verdict is Verdict.RIGHT
            is_wrong = outcome.call.verdict is Verdict.WRONG
            wrong += is_wrong
            mended += is_wrong and then_right
            spoiled += outcome.call.verdict is Verdict.RIGHT and not then_right
    return mended > max(wrong / 2, spoiled)


def warnings_about(
    result: GameResult, observations: Observations, setup: Setup, sidecar: Sidecar
) -> Iterator[str]:
    rounds = [played.round for played in result.rounds]
    if not result.players:
        yield _(
            "No pair of hands was found in this video, so there are no seats. "
            "Both hands of a player must be in view and well lit."
        )
    elif len(setup.names) > len(result.players):
        yield _("There are {names} names, but hands at only {seats} seats.").format(
            names=len(setup.names), seats=len(result.players)
        )
    if late := rounds[len(filmed(result, observations).rounds) :]:
        yield _(
            "The video ends at {time} s, before round {number} starts, so the game is judged up "
            "to there. If the video is whole, check the times in the rounds file."
        ).format(time=f"{observations.until_s:.1f}", number=late[0].number)
    if lapsed := sidecar.lapsed(rounds):
        text = _("{count} saved corrections fit none of these rounds, and were not used.")
        yield text.format(count=len(lapsed))
    for name in setup.outdated(result.players):
        yield _(
            "{name} taught an earlier finger model. That still counts, but to teach this one, run "
            "{command}."
        ).format(name=name, command=f'referee calibrate "{setup.profile.name}" --teach "{name}"')
    if seems_mirrored(result):
        remedy = _("Leave out --mirrored.") if setup.mirrored else _("Try --mirrored.")
        yield _(
            "The picture seems mirrored: most wrong locks would be right with left and right "
            "swapped. {remedy}"
        ).format(remedy=remedy)
