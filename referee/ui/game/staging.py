"""The clock of a staged verdict: its sounds, and the photo finish that breaks into it."""

import math

from pygame import Rect

from referee.draw.overlays.footage import Footage, FrameAt
from referee.draw.show.beats import COIN_S, beats_of
from referee.draw.show.reel import race_reel
from referee.draw.show.slow_motion import draw_reel
from referee.draw.show.stage import draw_stage
from referee.game.scoring import GameResult, RoundResult
from referee.ui.sound import Cue, Sounds
from referee.ui.widgets import Ui


class Staging:
    def __init__(
        self, sounds: Sounds, result: GameResult, played: RoundResult, film: FrameAt | None
    ) -> None:
        self._sounds, self._round_of, self._film = sounds, (result, played), film
        self._beats = beats = beats_of(played)
        reel = race_reel(result, played)
        self._reel = reel if film and reel and reel.is_photo_finish else None
        self._reel_s = self._reel.length_s if self._reel else 0.0
        self._since_s: float | None = None
        self.is_over = False
        is_won = any(outcome.place for outcome in played.outcomes)
        self._verdict_cue = Cue.RIGHT if is_won else Cue.WRONG
        self._cues = [(time_s, Cue.TICK) for time_s in beats.cards_s.values()]
        self._cues.append((beats.winner_s, self._verdict_cue))
        if beats.shot_s:
            self._cues.append((beats.shot_s, Cue.SHOT))
            is_robbed = any(outcome.stolen for outcome in played.outcomes)
            self._cues += [(beats.shot_s + COIN_S, Cue.COIN)] * is_robbed

    @property
    def is_untold(self) -> bool:
        return any(cue is self._verdict_cue for _time_s, cue in self._cues)

    def skip(self) -> None:
        """Only the weightiest sound that is still due is played."""
        due = {cue for _time_s, cue in self._cues}
        for cue in [cue for cue in (Cue.SHOT, self._verdict_cue) if cue in due][:1]:
            self._sounds.play(cue)
        self._cues, self._film, self.is_over = [], None, True

    def show(self, ui: Ui, rect: Rect, footage: Footage) -> None:
        self._since_s = ui.now_s if self._since_s is None else self._since_s
        time_s = math.inf if self.is_over else ui.now_s - self._since_s
        into_reel_s = time_s - self._beats.cards_end_s
        if self._reel and self._film and 0 <= into_reel_s < self._reel_s:
            film = Footage(None, self._film, footage.mirrored)
            draw_reel(ui.surface, rect, self._reel, film, into_reel_s)
            return
        time_s -= self._reel_s * (into_reel_s >= 0)
        while self._cues and self._cues[0][0] <= time_s:
            self._sounds.play(self._cues.pop(0)[1])
        draw_stage(ui.surface, rect, self._round_of, footage.frame_at, time_s)
        if time_s >= self._beats.end_s:
            self.skip()
