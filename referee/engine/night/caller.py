"""When a game's calls are due. It knows only what a front shows, and makes no sound itself."""

from collections.abc import Iterator
from dataclasses import replace

from referee.engine.flow.base import Phase
from referee.engine.night.view import NightView
from referee.game.answers import may_have_shot
from referee.game.asks import About, Ask
from referee.game.scoring import GameResult, RoundResult
from referee.records.settings import Calling
from referee.words import calls


class Caller:
    """For one game. Without `asks`, it leaves questions open, as nobody is there to answer."""

    def __init__(self, *, asks: bool = True) -> None:
        self._asks = asks
        self._moment: object = None
        self._called: GameResult | None = None
        """As it stood at the last call."""
        self._crowned: dict[int, int] | None = None

    def follow(
        self, view: NightView, calling: Calling, *, is_held: bool = False
    ) -> list[str] | None:
        """Phrases that take the place of all that is being said, or None to let that go on.

        `is_held` says that the screen has yet to give the verdict away.
        """
        if view.phase in (Phase.COUNTDOWN, Phase.RACE, Phase.WAITING):
            self._called = self._crowned = None
        moment = self._moment_of(view, is_held=is_held)
        if moment == self._moment:
            return None
        self._moment = moment
        phrases = [] if moment is None else list(self._phrases(view, full=calling is Calling.FULL))
        return [] if calling is Calling.OFF else phrases

    def _moment_of(self, view: NightView, *, is_held: bool) -> object:
        """What a call depends on. None is silence, as there always is during a race."""
        if view.is_paused:
            return None
        match view.phase:
            case Phase.COUNTDOWN:
                return view.count
            case Phase.ENTRY:
                return view.phase
            case Phase.VERDICT if self._asks and view.result.open_asks:
                played, ask = view.result.questions[0]
                return played.round.number, ask
            case Phase.VERDICT if not is_held:
                return _facts(view.result), self._unasked(view)
            case Phase.OVER if view.result.rounds and view.result.players:
                return view.phase, view.result.scores
        return None

    def _phrases(self, view: NightView, *, full: bool) -> Iterator[str]:
        result = view.result
        if view.phase is Phase.COUNTDOWN:
            yield calls.count(view.count)
        elif view.phase is Phase.ENTRY:
            yield from calls.question(Ask(About.CARDS), result)
        elif view.phase is Phase.OVER:
            if self._crowned != result.scores:
                self._crowned = result.scores
                yield from calls.game_winner(result)
                yield from calls.standings(result) if full else ()
        elif self._asks and result.open_asks:
            played, ask = result.questions[0]
            yield from calls.question(ask, result, played)
        else:
            yield from self._verdict(result, full=full)
            for ask in self._unasked(view):
                yield from calls.question(ask, result)

    def _verdict(self, result: GameResult, *, full: bool) -> Iterator[str]:
        """After a correction, only what it changed."""
        before, self._called, played = self._called, result, result.rounds[-1]
        news = _news(result, played, full=full)
        if before and before.rounds[-1].round.number == played.round.number:
            if _facts(before) == _facts(result):
                return
            yield calls.correction()
            if len(before.players) <= len(result.players):
                before = replace(before, players=result.players)  # with their names of now
            told = _news(before, before.rounds[-1], full=full)
            news = [item for item in news if item not in told]
        for item in news:
            yield from item
        if len(result.players) > 1:
            yield from calls.standings(result) if full else calls.leader(result)

    def _unasked(self, view: NightView) -> list[Ask]:
        holders = may_have_shot(view.result.rounds[-1], view.corrections) if self._asks else []
        return [Ask(About.SHOT, outcome.seat) for outcome in holders[:1]]


def _news(result: GameResult, played: RoundResult, *, full: bool) -> list[list[str]]:
    faults = [calls.fault(result, played, outcome) for outcome in played.played if full]
    shooters = sorted((o for o in played.outcomes if o.place), key=lambda o: o.place or 0)
    steals = [calls.steal(result, outcome) for outcome in shooters if not played.asks]
    return [calls.winner(result, played), *faults, *steals]


def _facts(result: GameResult) -> object:
    """Names are left out, and so is anyone who has only just joined."""
    return [
        (
            played.round.number,
            [(o.seat, o.verdict, o.place, o.bangs, o.aim, o.points) for o in played.played],
        )
        for played in result.rounds
    ]
