"""The last round's video, kept in memory in case people say that the referee got it wrong."""

import math
from dataclasses import replace

from referee.engine.flow.base import Phase
from referee.engine.live import LiveGame
from referee.engine.setup import Setup
from referee.export.wrong_call import LEAD_IN_S, TAIL_S, WrongCall
from referee.game.scoring import RoundResult
from referee.ui.app import App
from referee.ui.wrong_call import offer_to_save
from referee.video.packed import PackedFrames


class LastRound:
    def __init__(self, live: LiveGame, setup: Setup) -> None:
        self._live, self._setup = live, setup
        self.frames = PackedFrames(lossless=live.session.is_file)
        live.session.on_frame = lambda frame, _observations: self.frames.add(frame)

    def follow(self) -> None:
        """Call it whenever the game may have moved on."""
        flow = self._live.flow
        round_ = flow.round
        if flow.phase is Phase.RACE:
            self.frames.kept = round_.start_s - LEAD_IN_S, math.inf
        elif flow.phase is Phase.COUNTDOWN or round_.end_s is None:
            self.frames.kept = math.inf, math.inf
        else:
            self.frames.kept = round_.start_s - LEAD_IN_S, round_.end_s + TAIL_S

    def holds(self, played: RoundResult) -> bool:
        return self.frames.kept[0] == played.round.start_s - LEAD_IN_S

    def offer(self, app: App, played: RoundResult) -> None:
        game = self._live.flow.game
        call = WrongCall(played, game.players, replace(self._setup, rules=game.began.rules))
        offer_to_save(
            app, played, lambda report: call.save(self.frames.between(*call.span_s), report)
        )

    def close(self) -> None:
        self._live.session.on_frame = None
        self.frames.close()
