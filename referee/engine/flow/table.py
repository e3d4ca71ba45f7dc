"""A game at the table, which palms, locks and people's commands move on."""

import math
from dataclasses import replace

from referee.engine.false_seats import without
from referee.engine.flow.base import Flow, Phase
from referee.game.events import (
    Absence,
    Decision,
    Deck,
    Entered,
    Excused,
    Finished,
    Game,
    Joined,
    Removed,
    Renamed,
    Stopped,
    Undone,
)
from referee.game.lock import Lock, Round
from referee.game.rules import HOLD_S, LockMode
from referee.observe.cards.sighting import SeenCard
from referee.observe.span import Span
from referee.ruling.absence import GRACE_S, is_away
from referee.ruling.arrivals import unknown_cards
from referee.ruling.dealing import Deal, NextRound, deals
from referee.ruling.observations import Observations, Seat
from referee.ruling.rounds import DOUBLE_BANG_S, NOTICE_S

PALMS_S = 1.0
COUNTDOWN_S = 3.0
VERDICT_S = 5.0
AWAY_S = 6.0
"""The next round does not wait for a player who has been out of view this long."""
_SHORTEST_PAUSE_S = 0.2


class TableFlow(Flow):
    def __init__(self, game: Game, now_s: float, *, allow_rude: bool = False) -> None:
        super().__init__(game)
        self._allow_rude = allow_rude
        self.now_s = now_s
        self.asked_to_go_on = False
        self._since_s = now_s
        """When the phase began."""
        self._calm_s = now_s
        """Palms that are shown before this time don't count."""
        self._free_s = now_s
        """Real cards that were dealt before this time don't count."""
        self.knows_cards = game.began.plan.deck is Deck.PRINTED
        """Whether the camera can be relied on to read the next deal."""
        self._dealing: dict[int, Span] = {}
        """By round, when its cards came."""
        self._paused = self._blind = False
        self._paused_s = 0.0
        self._unseen: list[Span] = []
        self.removed: list[Seat] = []
        """The false seats that people took out since the roll call."""
        self._all_seen = self.observations
        self.joined: set[int] = set()
        """The seats that were taken since the last round."""
        self._excused_s: dict[int, float] = {}
        self._look_back()

    @property
    def has_asks(self) -> bool:
        """An open ask keeps the next round from starting."""
        return self.game.result.open_asks

    @property
    def can_remove(self) -> bool:
        """Whether people can take out a false seat now."""
        return self.is_between_rounds and 1 < len(self.game.players) == len(self.observations.seats)

    @property
    def is_between_rounds(self) -> bool:
        return self.phase in (Phase.WAITING, Phase.VERDICT)

    @property
    def ended_s(self) -> float:
        """When the last round did."""
        return self._free_s

    @property
    def out(self) -> frozenset[int]:
        """The seats that hold nobody up: people excused them, or they have gone away."""
        away = (seat.number for seat in self.observations.seats if self._has_gone(seat))
        return frozenset((*self._excused, *away)) - self._locked

    @property
    def _locked(self) -> frozenset[int]:
        return frozenset(self.locks if self.phase is Phase.RACE else ())

    @property
    def _racers(self) -> int:
        return len(self.game.players) - len(self.out)

    @property
    def wait_s(self) -> float:
        """How much longer the countdown runs, or the verdicts must stay."""
        length_s = {Phase.COUNTDOWN: COUNTDOWN_S, Phase.VERDICT: VERDICT_S}.get(self.phase, 0.0)
        return 0.0 if self.observations.finished else max(0, self._since_s + length_s - self.now_s)

    @property
    def wants_cards(self) -> bool:
        """Whether dealing real cards is what starts the next round."""
        return self._may_go_on and self.knows_cards and not self.game.is_complete

    @property
    def wants_palms(self) -> bool:
        return self._may_go_on and not self.wants_cards and self.now_s >= self._calm_s

    @property
    def time_left_s(self) -> float | None:
        """Until the round ends by itself; None while no clock runs."""
        limit_s = self.game.began.plan.limit_s
        times_s = [lock.time_s for lock in self.locks.values()]
        if self.game.began.rules.lock is LockMode.LAST:
            times_s.append(self.round.start_s)  # such locks are only known afterwards
        if limit_s is None or not times_s:
            return None
        return max(0.0, min(times_s) + limit_s + self._paused_s - self.now_s)

    def update(self, now_s: float, observations: Observations) -> None:
        if self._blind and now_s > self.now_s:
            self._unseen.append(Span(self.now_s - HOLD_S, now_s + NOTICE_S))
        if self._paused and self.locks:
            self._paused_s += now_s - self.now_s
        if self._paused and self.phase is Phase.RACE and now_s - self.now_s > _SHORTEST_PAUSE_S:
            self.round = replace(self.round, pauses=(*self.round.pauses, (self.now_s, now_s)))
        self.now_s = now_s
        self._see(observations)
        if self._paused:
            self._enter(self.phase)
        self._paused = self._blind = False
        if self.is_between_rounds:
            self._welcome_back()
        match self.phase:
            case Phase.WAITING | Phase.VERDICT if self._may_go_on:
                self._await_round()
            case Phase.COUNTDOWN if observations.finished:
                self._enter(Phase.OVER)
            case Phase.COUNTDOWN if deal := self._next_deal():
                self._start_with(deal)
            case Phase.COUNTDOWN if not self.wait_s:
                on_screen = self.game.began.plan.deck is Deck.SCREEN
                cards = self.game.next_cards(allow_rude=self._allow_rude) if on_screen else ()
                self._start(Round(self.game.next_round, now_s, cards))
            case Phase.RACE:
                self._race()

    def deal_of(self, number: int) -> Deal | None:
        """What the camera makes of a round's cards now: the last deal before anyone locked."""
        span = self._dealing.get(number)
        if span is None:
            return None
        since = self._deals(span.start_s, number)
        before = [deal for deal in since if deal.round.start_s <= span.end_s]
        return next(reversed([deal for deal in before if deal.round.cards] or before), None)

    def unknown_cards(self, number: int) -> list[SeenCard]:
        """Those of a round, and what else came with them."""
        span, deal = self._dealing.get(number), self.deal_of(number)
        others = unknown_cards(self.observations.cards, span) if span else []
        return list(
            {card.key: card for card in [*(deal.unknown if deal else ()), *others]}.values()
        )

    def pause(self, *, blind: bool = False) -> None:
        """Stop the clocks until the next update. `blind` says that the camera sees nothing."""
        self._paused, self._blind = True, self._blind or blind
        self.asked_to_go_on = False
        if self.phase is Phase.COUNTDOWN:
            self._enter(Phase.WAITING)

    def go_on(self) -> None:
        """End the round that runs, or ask for the next."""
        if self.phase is Phase.RACE:
            self._close(self.now_s)
        elif self.phase in (Phase.WAITING, Phase.VERDICT) and not self.has_asks:
            self.asked_to_go_on = True

    def decide(self, decision: Decision | Undone) -> None:
        if isinstance(decision, Entered):
            self._rule_again(decision)
        if isinstance(decision, Removed):
            self.removed.append(self.observations.seats[decision.seat - 1])
        count = len(self.game.players)
        self._emit(decision)
        if len(self.game.players) > count:
            self.removed.pop()
        self._see(self._all_seen)
        self._look_back()

    def note(self, event: Joined | Renamed | Excused) -> None:
        if isinstance(event, Joined):
            self.joined.add(event.player.seat)
        elif isinstance(event, Excused):
            self._excused_s[event.seat] = self.now_s
        self._emit(event)

    def finish_now(self) -> None:
        """A round that runs is dropped. Open questions come before the podium."""
        if self.game.played and self.phase is not Phase.OVER:
            self._free_s = self.now_s
            self.decide(Stopped())
            if self.phase is Phase.VERDICT and not self.has_asks:
                self._finish()

    def hold(self) -> None:
        """Palms that have been shown until now don't count."""
        self._calm_s = max(self._calm_s, self.now_s)

    def abandon_round(self) -> None:
        """Drop the round that runs, so that it is dealt again."""
        self._free_s = self.now_s
        self._enter(Phase.WAITING)

    def linger(self) -> None:
        """People are busy with the verdicts: stay on them, whatever hands do."""
        self._look_back()

    @property
    def _may_go_on(self) -> bool:
        return self.is_between_rounds and not self.wait_s and not self.has_asks

    def _has_gone(self, seat: Seat) -> bool:
        """Hands can be under the table for a while. Once a player has sat out, they are gone."""
        played, until_s = self.game.played, self.observations.until_s
        if not (seat.away and seat.away[-1].end_s >= until_s - NOTICE_S - PALMS_S):
            return False
        if played and seat.number in played[-1].sat_out and seat.number not in self.joined:
            return True
        if any(seat.hands):
            return False
        if self.phase is not Phase.RACE:
            return until_s - seat.away[-1].start_s >= AWAY_S
        last_s = max((lock.time_s for lock in self.locks.values()), default=math.inf)
        return until_s >= last_s + GRACE_S and is_away(seat, Span(self.round.start_s, last_s))

    def _welcome_back(self) -> None:
        for seat in self.observations.seats:
            sits_out = self.game.excused.get(seat.number) is Absence.SITS_OUT
            since_s = seat.open_since_s if sits_out and seat.is_own else None
            is_new = since_s is not None and since_s > self._excused_s.get(seat.number, 0.0)
            if is_new and since_s is not None and self.observations.until_s - since_s >= PALMS_S:
                self._emit(Excused(seat.number, None))

    def _finish(self) -> None:
        self._emit(Finished())
        self._enter(Phase.OVER)

    def _see(self, observations: Observations) -> None:
        self._all_seen = observations
        self.observations = without(observations, [seat.key for seat in self.removed])

    def _enter(self, phase: Phase) -> None:
        if phase is not self.phase:
            self.phase, self._since_s = phase, self.now_s
        self.asked_to_go_on = False
        self._calm_s = self.now_s + (VERDICT_S if phase is Phase.VERDICT else 0.0)

    def _look_back(self) -> None:
        """Turn to the round that ended last, unless a later one was dealt and is void."""
        played = self.game.played
        if self.game.lacks_cards:
            self._enter(Phase.ENTRY)
        elif self.has_asks or (self.game.is_complete and played):
            self._enter(Phase.VERDICT)
        else:
            void = bool(self.round.start_s) and self.round.number == self.game.next_round
            self._enter(Phase.VERDICT if played and not void else Phase.WAITING)

    def _await_round(self) -> None:
        ready = self.asked_to_go_on or (self.wants_palms and self._palms_s() >= PALMS_S)
        if self.game.is_complete:
            if ready:
                self._finish()
        elif deal := self._next_deal():
            self._start_with(deal)
        elif ready or (self.observations.finished and self.phase is Phase.WAITING):
            self._enter(Phase.COUNTDOWN)

    def _palms_s(self) -> float:
        """For how long everyone who plays has shown open palms."""
        out = self.out
        since_s = [
            math.inf if seat.open_since_s is None else max(seat.open_since_s, self._calm_s)
            for seat in self.observations.seats
            if seat.number not in out
        ]
        return self.observations.until_s - max(since_s, default=math.inf)

    def _deals(self, after_s: float, number: int) -> list[Deal]:
        if self.game.began.plan.deck is Deck.SCREEN:
            return []
        found = deals(self.observations, NextRound(after_s, number))
        return [deal for deal in found if deal.round.start_s > after_s]

    def _next_deal(self) -> Deal | None:
        """Cards that are all unknown may be lying face down, until people lock."""
        since = self._deals(self._free_s, self.game.next_round)
        return next((deal for deal in since if deal.round.cards or deal.is_played), None)

    def _start_with(self, deal: Deal) -> None:
        if deal.complete(self.observations.until_s):
            self._start(replace(deal.round, number=self.game.next_round))

    def _start(self, round_: Round) -> None:
        self._paused_s, self._unseen, self.asked_to_go_on = 0.0, [], False
        self.joined.clear()
        self._deal(round_)

    def _close(self, end_s: float) -> None:
        if self.round.end_s is None:
            self.round = replace(self.round, end_s=end_s)

    def _race(self) -> None:
        deal = None if self.round.cards else self._next_deal()
        if deal and deal.round.start_s < self.round.start_s:  # they did not wait for the countdown
            self.round = replace(self.round, start_s=deal.round.start_s)
        self._note_locks()
        seen = self.observations
        if self.enough_locked or self.time_left_s == 0 or seen.finished:
            self._close(seen.until_s if self.enough_locked else self.now_s)
        if self.round.end_s is None:
            return
        if self.all_locked or seen.finished or seen.until_s >= self.round.end_s + NOTICE_S:
            played = self._play(self._as_dealt())
            locks = {seat: self._as_seen(lock) for seat, lock in played.locks.items()}
            self._end(replace(played, locks=locks))
            self._free_s = self.round.end_s
            self._look_back()

    def _rule_again(self, entered: Entered) -> None:
        """Only the cards tell whether two guns, held still, were a lock or came before it."""
        played = self.game.played_as(entered.round)
        if played.round.end_s is None or entered.round not in self._dealing:
            return  # it was played in another run
        end_s = played.round.end_s + DOUBLE_BANG_S
        known = replace(played.round, cards=entered.cards, entered=entered.target, end_s=end_s)
        again = self._play(known).locks
        locks = {s: again.get(s, lock) if lock.seen else lock for s, lock in played.locks.items()}
        if locks != played.locks:
            self._end(replace(played, locks=locks))

    def _as_dealt(self) -> Round:
        """A card that was covered can join its deal late. If one never did, people say."""
        number, locks_s = self.round.number, (lock.time_s for lock in self.locks.values())
        self._dealing[number] = Span(self._free_s, min(locks_s, default=self.now_s))
        deal = self.deal_of(number)
        if deal is None:
            return self.round
        start_s, end_s, pauses = self.round.start_s, self.round.end_s, self.round.pauses
        self.round = replace(deal.round, number=number, start_s=start_s, end_s=end_s, pauses=pauses)
        in_doubt = deal.missing or self.unknown_cards(number)
        return replace(self.round, cards=()) if in_doubt else self.round

    def _as_seen(self, lock: Lock) -> Lock:
        """A lock that turns up as a lost camera comes back has no time that can be trusted."""
        unseen = any(span.start_s < lock.time_s <= span.end_s for span in self._unseen)
        return replace(lock, seen=False) if unseen else lock
