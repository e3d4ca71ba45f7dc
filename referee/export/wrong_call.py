"""A round that the referee got wrong, saved as a folder that a benchmark can score."""

import json
import math
import shutil
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from referee.assets import home
from referee.engine.judge import observe
from referee.engine.setup import Setup
from referee.errors import RefereeError
from referee.game.lock import Round
from referee.game.proof_times import LEAD_IN_S, TAIL_S
from referee.game.rules import LockMode, Player
from referee.game.scoring import GameResult, RoundResult
from referee.game.shouts import Heard, SeatShout, Shout
from referee.game.verdict import Verdict
from referee.i18n import _
from referee.observe.profile import OwnHands
from referee.records.paths import free_name
from referee.records.profiles import profile_text
from referee.records.rounds import rounds_beside, write_rounds
from referee.records.sidecar import Sidecar, write_sidecar
from referee.records.storage import cannot_write, make_folder, write_text
from referee.records.truth import truth_json
from referee.ruling.numbering import seat_order
from referee.ruling.seating import SeatChange
from referee.video.decode.file import VideoFile
from referee.video.frame import Frame
from referee.video.write.mp4 import VideoWriter

_LONGEST_WAIT_S = 30.0  # after the last lock, in a round that nothing ended


@dataclass(frozen=True, slots=True)
class WrongCall:
    played: RoundResult
    """As people corrected it."""
    players: Sequence[Player]
    setup: Setup

    @property
    def span_s(self) -> tuple[float, float]:
        """What its clip should cover."""
        round_ = self.played.round
        last_s = max(self._locks_s, default=round_.start_s)
        end_s = last_s + (_LONGEST_WAIT_S if self._needs_end else 0.0)
        end_s = min(end_s, math.inf if round_.end_s is None else max(round_.end_s, last_s))
        return max(0.0, round_.start_s - LEAD_IN_S), end_s + TAIL_S

    @property
    def _locks_s(self) -> list[float]:
        return [outcome.lock.time_s for outcome in self.played.outcomes if outcome.lock]

    @property
    def _needs_end(self) -> bool:
        """Whether anything after the last known lock can matter."""
        timed = all(o.lock and o.verdict is o.call.verdict for o in self.played.outcomes)
        return not timed or self.setup.rules.lock is not LockMode.FLIP

    @property
    def _seats(self) -> tuple[SeatChange, ...]:
        """Who sat where, unless the clip alone gives them the same numbers."""
        seated = GameResult(tuple(self.players), ()).seated(self.played)
        places = {player.seat: (player.x, player.y) for player in seated}
        if seat_order(list(places.values())) == [*range(len(self.players))]:
            return ()
        return tuple(SeatChange(0.0, p.seat, places.get(p.seat)) for p in self.players)

    def save(self, frames: Iterable[Frame], report: Callable[[float], None]) -> Path:
        """Make its folder, whole or not at all. `report` takes the share that is done."""
        name = f"{datetime.now():%Y-%m-%d-%H%M%S}-round{self.played.round.number}"
        folder = free_name(home() / "wrong-calls" / name)
        draft = free_name(folder.with_name(f".{folder.name}"))
        make_folder(draft)
        try:
            video = draft / f"{folder.name}.mp4"
            zero_s, last_s = self._film(video, frames, lambda done: report(done / 2))
            self._describe(video, zero_s, last_s)
            self._trace(video, lambda time_s: report(0.5 + time_s / (last_s - zero_s + 1) / 2))
            draft.rename(folder)
        except OSError as error:
            raise cannot_write(folder, error) from error
        finally:
            shutil.rmtree(draft, ignore_errors=True)
        return folder

    def _film(
        self, video: Path, frames: Iterable[Frame], report: Callable[[float], None]
    ) -> tuple[float, float]:
        """Returns the times of the first frame and the last."""
        (start_s, end_s), times_s = self.span_s, []
        # The cheap encoder, since a game may be running beside it.
        with VideoWriter(video, live=True) as writer:
            for frame in frames:
                writer.write(frame)
                times_s.append(frame.time_s)
                report((frame.time_s - start_s) / (end_s - start_s))
        needed_s = max(self.played.round.start_s, min(self._locks_s, default=0.0) - TAIL_S)
        if not times_s or times_s[0] > max(needed_s, 0.0):
            raise RefereeError(
                _("This round was too long to keep in memory. Play with --record to keep it all.")
            )
        return times_s[0], times_s[-1]

    def _describe(self, video: Path, zero_s: float, last_s: float) -> None:
        setup = self.setup
        write_rounds(rounds_beside(video), [self._round(zero_s, last_s)])
        own = {f"Player {p.seat}": setup.own_hands(p.name) for p in self.players}
        profile = replace(setup.profile, players={n: own[n] for n in own if own[n] != OwnHands()})
        text, seats = profile_text(profile), self._seats
        heard = self._heard(zero_s, last_s)
        sidecar = Sidecar(rules=setup.rules, profile_toml=text, seat_changes=seats, heard=heard)
        write_sidecar(video, sidecar)
        truth = truth_json(self.played, self.players, setup.rules, zero_s)
        truth |= {"video": video.name, "options": _options(setup)}
        write_text(video.with_suffix(".truth.json"), json.dumps(truth, indent=1) + "\n")

    def _heard(self, zero_s: float, last_s: float) -> Heard | None:
        """The clip has no sound and no names, so its shouts go beside it, by seat."""
        shouts = tuple(
            Shout(s.time_s, f"Player {s.seat}" if s.seat else None, _certainty(s))
            for s in self.played.shouts
        )
        return Heard(shouts).between(zero_s, last_s) if shouts else None

    def _trace(self, video: Path, progress: Callable[[float], None]) -> None:
        """What this version makes of the clip, which is already unmirrored."""
        with VideoFile(video) as frames:
            setup = replace(self.setup.watching_cards(wanted=False), seat_changes=self._seats)
            observe(frames, setup, progress, video.with_suffix(".trace.jsonl"))

    def _round(self, zero_s: float, last_s: float) -> Round:
        """It keeps its end only if someone had not locked by then: the referee may have cut it."""
        round_ = self.played.round
        waited = any(outcome.verdict is Verdict.NONE for outcome in self.played.outcomes)
        ends = round_.end_s is not None and (waited or self.setup.rules.lock is not LockMode.FLIP)
        end_s = min(round_.end_s or last_s, last_s) - zero_s if ends else None
        return replace(round_.earlier(zero_s), end_s=end_s)


def _options(setup: Setup) -> list[str]:
    """What `judge` must be told when the clip is away from its other files."""
    rules, profile = setup.rules, setup.profile
    options = ["--lock", rules.lock, "--scoring", rules.scoring, "--bang", rules.bang]
    options += ["--locked-face", profile.locked_face] + ["--last-out"] * rules.last_out
    return options + ["--profile", "laptop"] * profile.facing


def _certainty(shout: SeatShout) -> float:
    """One for which the shout is ruled on as it was."""
    return 1.0 if shout.is_sure else 0.5 if shout.is_vague else 0.8
