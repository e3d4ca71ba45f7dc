"""One recording under review: it is observed once, and ruled again after every edit."""

import math
from dataclasses import dataclass, replace
from pathlib import Path

from referee import words
from referee.engine.false_seats import keys_at, without
from referee.engine.judge import feeding, listener_for, seems_mirrored
from referee.engine.learner import Learner
from referee.engine.referee import Referee
from referee.engine.setup import Setup
from referee.errors import RefereeError
from referee.game.lock import Round
from referee.game.scoring import GameResult, RoundResult
from referee.observe.cards.sighting import SeenCard
from referee.observe.span import Span
from referee.records.sidecar import Sidecar
from referee.ruling.arrivals import unknown_cards
from referee.ruling.dealing import dealt_rounds
from referee.ruling.observations import Observations
from referee.ruling.proposals import propose
from referee.ruling.rounds import all_locks, rule
from referee.ui.jobs import Job, Report
from referee.ui.replay.files import Files
from referee.ui.replay.marking import Marking
from referee.ui.replay.seating import seat_removed, seats_restored
from referee.video.decode.ahead import Ahead
from referee.video.decode.file import VideoFile
from referee.vision.cards.taught import TaughtDeck

_REFRESH_S = 0.5  # how often news from the analysis is taken in
_SAVE_AFTER_S = 0.4


@dataclass(frozen=True, slots=True, order=True)
class LockMark:
    """A lock, as the timeline shows it."""

    time_s: float
    seat: int
    shot: bool = False


class Review:
    """Opening raises RefereeError if the rounds file or the sidecar can't be read."""

    def __init__(self, video: Path, setup: Setup, rounds: Path | None = None) -> None:
        self.video, self.setup = video, setup
        self.files = Files(video, rounds)
        self.notes = self.files.notes
        """Things to tell people. The window takes them out."""
        stored = self.files.marking()
        self.marking = replace(stored, names=setup.names or stored.names)
        self.observations = self._all_seen = self._newest = Observations()
        """Without the false seats."""
        self.result = GameResult((), ())
        self.moments: list[LockMark] = []
        self.seems_mirrored = False
        self._results: dict[int, RoundResult] = {}
        self._undone: list[Marking] = []
        self._history: list[Marking] = []
        self._gesture: object = None
        self._proposed_s = self.files.sidecar.proposed_s
        if self._proposed_s is None and not self.marking.rounds:
            self._proposed_s = 0.0
        self._now_s, self._refreshed_s, self._save_s = 0.0, -math.inf, math.inf
        self._unsaved = bool(self.marking.rounds) and setup.mirrored != self.files.sidecar.mirrored
        self.learner = Learner(setup.boxed_cards or TaughtDeck())
        self._deck = self.learner.deck
        self.unknown: list[SeenCard] = []
        """The boxed cards that have no name."""
        self.analysis = Job(self._observe)

    @property
    def can_undo(self) -> bool:
        return bool(self._history)

    def edit(self, marking: Marking, gesture: object = None) -> None:
        """Edits in a row that name the same gesture, such as one drag, are undone as one."""
        if marking == self.marking:
            return
        if gesture is None or gesture != self._gesture:
            self._history.append(self.marking)
        self._undone.clear()
        self._change(marking)
        self._gesture = gesture

    def rename(self, seat: int, name: str) -> None:
        names = [player.name for player in self.result.players]
        names[seat - 1] = " ".join(name.split()) or words.seat_name(seat)
        self.edit(replace(self.marking, names=tuple(names)), ("name", seat))

    def remove_seat(self, seat: int) -> None:
        seats = self.observations.seats
        self.edit(seat_removed(self.marking, seats[seat - 1], len(seats)))

    def restore_seats(self) -> None:
        self.edit(seats_restored(self.marking, self._all_seen))

    def undo(self) -> None:
        if self._history:
            self._undone.append(self.marking)
            self._change(self._history.pop())

    def redo(self) -> None:
        if self._undone:
            self._history.append(self.marking)
            self._change(self._undone.pop())

    def result_of(self, round_: Round | None) -> RoundResult | None:
        """None for a round with no cards, or one that the analysis has not passed yet."""
        return self._results.get(round_.number) if round_ else None

    def update(self, now_s: float) -> None:
        """Call it once for every frame of the window."""
        self._now_s, has_learned = now_s, self._deck is not self.learner.deck
        due = self._newest.finished or has_learned or now_s >= self._refreshed_s + _REFRESH_S
        if due and (newest := self.learner.named(self._newest)) is not self._all_seen:
            self._all_seen, self._refreshed_s, self._deck = newest, now_s, self.learner.deck
            self.unknown = unknown_cards(newest.cards, Span(-math.inf, math.inf))
            self._leave_out_false_seats()
            self._take_proposals()
            if has_learned:
                self.edit(self.marking.read_again(dealt_rounds(self.observations)), "teach")
            self._rule()
        if now_s >= self._save_s:
            self.save()

    def save(self) -> None:
        """A failed save is told, and tried again after the next edit and on closing."""
        self._save_s = math.inf
        try:
            if self._unsaved:
                self.files.save(self.marking, self._proposed_s, mirrored=self.setup.mirrored)
            self._unsaved = False
        except RefereeError as error:
            self.notes.append(str(error))

    def close(self) -> None:
        self.save()
        self.analysis.close()

    def _change(self, marking: Marking) -> None:
        self.marking, self._gesture = marking, None
        self._unsaved, self._save_s = True, self._now_s + _SAVE_AFTER_S
        self._leave_out_false_seats()
        self._rule()

    def _leave_out_false_seats(self) -> None:
        seen = self._all_seen
        self.observations = without(seen, keys_at(seen, self.marking.false_seats))

    def _observe(self, report: Report) -> None:
        file = VideoFile(self.video, mirrored=self.setup.mirrored)
        setup = self.setup.as_recorded(self.files.sidecar)
        setup = setup.watching_cards(wanted=self._proposed_s is not None)
        listener = listener_for(file, setup)
        self.notes.extend(map(str, listener.faults))
        with Ahead(file) as frames, Referee(setup) as referee:
            referee.use_deck(self.learner.deck)
            for frame in feeding(referee, frames, listener):
                referee.use_deck(self.learner.deck)
                self._newest = referee.observations
                report(frame.time_s / (file.duration_s or math.inf))
            self.notes.extend(file.warnings)
            self._newest = referee.observations

    def _take_proposals(self) -> None:
        """Each round is proposed once, so one that people removed stays away."""
        if self._proposed_s is None:
            return
        proposals = propose(self.observations, self.setup.rules.lock)
        if new := [p for p in proposals if p.room.end_s > self._proposed_s]:
            self._proposed_s = new[-1].room.end_s
            self.marking = self.marking.proposed(new)
            for markings in (self._history, self._undone):
                markings[:] = [marking.proposed(new) for marking in markings]
            if self._history:
                self._unsaved, self._save_s = True, self._now_s

    def _rule(self) -> None:
        seen, marking, rules = self.observations, self.marking, self.setup.rules
        unnamed = range(len(marking.names) + 1, len(seen.seats) + 1)
        names = (*marking.names, *map(words.seat_name, unnamed))
        players = replace(self.setup, names=names).players(seen)
        players = Sidecar(head_starts_s=marking.head_starts_s).with_head_starts(players)
        passed = [
            replace(round_, end_s=end_s if math.isfinite(end_s) else None)
            for round_ in marking.judged
            if (end_s := marking.end_s(round_)) <= seen.until_s or seen.finished
        ]
        self.result = rule(seen, passed, players, rules, marking.corrections)
        self._results = {played.round.number: played for played in self.result.rounds}
        ruled = [
            LockMark(outcome.lock.time_s, outcome.seat, outcome.bangs > 0)
            for played in self.result.rounds
            for outcome in played.outcomes
            if outcome.lock
        ]
        others = [
            LockMark(lock.time_s, seat)
            for seat, lock in all_locks(seen, rules.lock)
            if not self.result_of(marking.round_at(lock.time_s))
        ]
        self.moments = sorted(ruled + others)
        self.seems_mirrored = seen.finished and seems_mirrored(self.result)
