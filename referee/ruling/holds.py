"""One player's holds: poses that both hands keep, whichever face they show."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from referee.game.lock import SURE
from referee.game.pose import Digit, Finger, Side
from referee.game.rules import HOLD_S
from referee.observe.profile import OwnHands
from referee.observe.span import Span
from referee.observe.thresholds import GESTURES
from referee.observe.trace import Glimpse, HoldAnswer, HoldQuestion, readings
from referee.ruling.hand_history import HandHistory
from referee.ruling.observations import Hold


class HoldMachine:
    """Like `FlipMachine`, it sets `question` to have a hold read, and waits for `answer`."""

    def __init__(
        self, key: int, hands: Mapping[Side, HandHistory], own_hands: Callable[[], OwnHands]
    ) -> None:
        self.holds: tuple[Hold, ...] = ()
        self.question: HoldQuestion | None = None
        self._key, self._hands, self._own_hands = key, hands, own_hands
        self._seen_s: float | None = None
        self._start_s = 0.0
        self._fingers: dict[Digit, bool] = {}  # those that were surely open or folded in this run
        self._reported = False

    def step(self, now_s: float) -> None:
        glimpses = {
            side: hand.glimpse
            for side, hand in self._hands.items()
            if hand.glimpse and hand.glimpse.time_s == now_s and hand.glimpse.own
        }
        if len(glimpses) < len(self._hands):
            return
        fingers = self._sure_fingers(glimpses)
        if self._seen_s is None or now_s - self._seen_s > GESTURES.blink_s:
            self._begin(now_s)
        elif self._breaks_run(fingers):
            self._begin((self._seen_s + now_s) / 2)
        self._seen_s = now_s
        self._fingers |= fingers
        if self._reported:
            last = self.holds[-1]
            self.holds = (*self.holds[:-1], replace(last, span=Span(last.span.start_s, now_s)))
        elif now_s - self._start_s >= HOLD_S:
            self.question = HoldQuestion(self._key, Span(self._start_s + HOLD_S / 4, now_s))

    def answer(self, answer: HoldAnswer) -> None:
        assert self.question is not None
        span = Span(round(self._start_s, 3), self.question.span.end_s)
        hands = readings(answer)
        self.holds += (Hold(span, hands),)
        self.question, self._reported = None, True

    def _begin(self, start_s: float) -> None:
        self._start_s, self._fingers, self._reported = start_s, {}, False

    def _breaks_run(self, fingers: dict[Digit, bool]) -> bool:
        """Whether a finger has moved, or has come out of the doubt in which it was reported."""
        if any(self._fingers.get(digit, state) != state for digit, state in fingers.items()):
            return True
        return self._reported and not fingers.keys() <= self._fingers.keys()

    def _sure_fingers(self, glimpses: Mapping[Side, Glimpse]) -> dict[Digit, bool]:
        own = self._own_hands()
        chances = {
            (side, finger): own.corrected((side, finger), chance)
            for side, glimpse in glimpses.items()
            for finger, chance in zip(Finger, glimpse.open, strict=True)
        }
        return {
            digit: chance > 0.5
            for digit, chance in chances.items()
            if max(chance, 1 - chance) >= SURE and digit not in own.left_out
        }
