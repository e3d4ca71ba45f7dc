"""From locks to places, steals and scores."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, replace

from referee.game.asks import About, Ask
from referee.game.corrections import Correction, merged
from referee.game.lock import Lock, Played, Round
from referee.game.order import Finish, Order
from referee.game.rules import Player, Rules, Scoring
from referee.game.shouts import SeatShout
from referee.game.verdict import Call, Verdict, call_lock

LAST_OUT_SEATS = 3
"""`last-out` needs at least this many players."""
_MOVED = 0.18  # of the picture: hands that lock further away are at another place


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a round went for one seat."""

    seat: int
    verdict: Verdict
    """The verdict that counts. `call` keeps the camera's."""
    call: Call
    lock: Lock | None
    corrected: bool = False
    place: int | None = None
    """Among the right locks, from 1. Seats that tie for first share it."""
    bang_hands: int = 0
    bangs: int = 0
    aim: int | None = None
    award: int = 0
    """Points for the lock alone."""
    stolen: int = 0
    """Points taken from the victim."""
    points: int = 0
    """The net change, steals included."""
    total: int = 0
    sat_out: bool = False

    @property
    def lost(self) -> int:
        """Points that others stole."""
        return self.award + self.stolen - self.points


@dataclass(frozen=True, slots=True)
class RoundResult:
    round: Round
    outcomes: tuple[Outcome, ...]
    """In seat order."""
    asks: tuple[Ask, ...] = ()
    """Those that people have not answered yet."""
    shouts: tuple[SeatShout, ...] = ()

    @property
    def provisional(self) -> bool:
        return any(outcome.verdict is Verdict.UNSURE for outcome in self.outcomes)

    @property
    def questions(self) -> list[Ask]:
        """Its asks, with one standing for all those about the order."""
        orders = [ask for ask in self.asks if ask.about is About.ORDER]
        return [ask for ask in self.asks if ask not in orders[1:]]

    @property
    def played(self) -> list[Outcome]:
        """Those of the seats that did not sit it out."""
        return [outcome for outcome in self.outcomes if not outcome.sat_out]

    def outcome(self, seat: int) -> Outcome:
        return next(outcome for outcome in self.outcomes if outcome.seat == seat)

    def asked(self, about: About) -> list[Outcome]:
        """The seats that are asked about this."""
        return [outcome for outcome in self.outcomes if Ask(about, outcome.seat) in self.asks]


@dataclass(frozen=True, slots=True)
class GameResult:
    players: tuple[Player, ...]
    rounds: tuple[RoundResult, ...]

    @property
    def scores(self) -> dict[int, int]:
        """Total points by seat."""
        last = self.rounds[-1].outcomes if self.rounds else ()
        return {player.seat: 0 for player in self.players} | {o.seat: o.total for o in last}

    @property
    def winners(self) -> tuple[Player, ...]:
        scores = self.scores
        return tuple(p for p in self.players if scores[p.seat] == max(scores.values()))

    @property
    def provisional(self) -> bool:
        return any(result.provisional for result in self.rounds)

    @property
    def open_asks(self) -> bool:
        return any(result.asks for result in self.rounds)

    @property
    def questions(self) -> list[tuple[RoundResult, Ask]]:
        return [(result, ask) for result in self.rounds for ask in result.questions]

    def player(self, seat: int) -> Player:
        return next(player for player in self.players if player.seat == seat)

    def seated(self, played: RoundResult) -> tuple[Player, ...]:
        """Those who played a round, each at the place where they sat in it."""
        players = {outcome.seat: self.player(outcome.seat) for outcome in played.played}
        earlier = (r for r in self.rounds if r.round.number < played.round.number)
        for outcome in (o for result in (*earlier, played) for o in result.outcomes):
            player, place = players.get(outcome.seat), outcome.lock and outcome.lock.place
            if player and place and math.dist(place, (player.x, player.y)) > _MOVED:
                players[player.seat] = replace(player, x=place[0], y=place[1])
        return tuple(players.values())


def score_game(
    players: Sequence[Player],
    rounds: Iterable[Played],
    rules: Rules,
    corrections: Iterable[Correction] = (),
) -> GameResult:
    decided = merged(corrections)
    totals = {player.seat: 0 for player in players}
    results = []
    for played in rounds:
        number = played.round.number
        words = {s: decided.get((number, s), Correction(number, s)) for s in totals}
        out = {seat for seat, word in words.items() if _sat_out(played, word)}
        locks = _locks_in_time(played, out, rules, len(players))
        outcomes = [
            _outcome(player, locks.get(player.seat), played.round, rules, words[player.seat], out)
            for player in players
        ]
        order = Order(_finishes(outcomes, players), words, played.tie_s)
        paid = _pay(outcomes, order.places, totals, played.round.worth, rules.scoring)
        totals = {outcome.seat: outcome.total for outcome in paid}
        asks = tuple(_asks(played.round, paid, order))
        results.append(RoundResult(played.round, paid, asks, played.shouts))
    return GameResult(tuple(players), tuple(results))


def locks_needed(rules: Rules, seats: int) -> int:
    """How many locks end a round."""
    return seats - 1 if rules.last_out and seats >= LAST_OUT_SEATS else seats


def _sat_out(played: Played, word: Correction) -> bool:
    """Whoever people give a verdict has played."""
    if word.verdict not in (None, Verdict.NONE):
        return False
    return word.seat in played.sat_out if word.sat_out is None else word.sat_out


def _locks_in_time(played: Played, out: Set[int], rules: Rules, seats: int) -> Mapping[int, Lock]:
    """Under `last-out`, drop the lock that surely came after the round had ended."""
    locks = {seat: lock for seat, lock in played.locks.items() if seat not in out}
    needed = locks_needed(rules, seats - len(out))
    seen = sorted((lock.time_s, seat) for seat, lock in locks.items() if lock.seen)
    if needed == seats - len(out) or len(seen) < needed:
        return locks
    ended_s = seen[needed - 1][0]
    return {seat: lock for seat, lock in locks.items() if lock.earliest_s <= ended_s}


def _outcome(
    player: Player, lock: Lock | None, round_: Round, rules: Rules, word: Correction, out: Set[int]
) -> Outcome:
    call = call_lock(lock, round_.target, player.left_out)
    verdict = word.verdict or call.verdict
    if word.lock_s is not None:
        lock = replace(lock or Lock(word.lock_s), time_s=word.lock_s, from_s=None)
    if verdict is Verdict.NONE:
        lock = None
    guns = rules.bang.sides(round_.target) if verdict is Verdict.RIGHT else frozenset()
    fired = guns & lock.aimed if lock else frozenset()
    if word.shot is not None:
        fired = guns if word.shot else frozenset()
    aim = word.aim or (lock.aim if lock else None)
    if lock and aim in out:  # they can't be shot
        lock, aim = replace(lock, aim=None, shot_in_doubt=True), None
    return Outcome(
        player.seat,
        verdict,
        call,
        lock,
        corrected=word.overrules,
        bang_hands=len(guns),
        bangs=min(len(fired), word.bangs or len(fired)),
        aim=aim if fired and aim != player.seat else None,
        sat_out=player.seat in out,
    )


def _finishes(outcomes: Sequence[Outcome], players: Sequence[Player]) -> dict[int, Finish]:
    return {
        o.seat: Finish(o.lock.earliest_s - p.head_start_s, o.lock.time_s - p.head_start_s)
        if o.lock
        else Finish()
        for o, p in zip(outcomes, players, strict=True)
        if o.verdict is Verdict.RIGHT
    }


def _asks(round_: Round, outcomes: Sequence[Outcome], order: Order) -> Iterator[Ask]:
    if round_.missing or round_.surplus or (round_.unchecked and _agree_on_another(outcomes)):
        yield Ask(About.CARDS)
    yield from (Ask(About.VERDICT, o.seat) for o in outcomes if o.verdict is Verdict.UNSURE)
    yield from (Ask(About.ORDER, seat) for seat in order.in_doubt)
    for outcome in outcomes:
        word = order.words[outcome.seat]
        answered = word.shot is not None or word.aim is not None
        if outcome.bang_hands and outcome.lock and outcome.lock.shot_in_doubt and not answered:
            yield Ask(About.SHOT, outcome.seat)


def _agree_on_another(outcomes: Sequence[Outcome]) -> bool:
    """Whether nobody is right, and two locked the same wrong pose."""
    wrong = [o.lock.poses for o in outcomes if o.lock and o.verdict is Verdict.WRONG]
    return len(set(wrong)) < len(wrong) and all(o.verdict is not Verdict.RIGHT for o in outcomes)


def _pay(
    outcomes: Sequence[Outcome],
    places: Mapping[int, int],
    before: Mapping[int, int],
    worth: int,
    scoring: Scoring,
) -> tuple[Outcome, ...]:
    consolation = {Scoring.RACE: 1, Scoring.WINNER: 0, Scoring.EVERYONE: worth}[scoring]
    awards = {seat: worth if place == 1 else consolation for seat, place in places.items()}
    totals = {seat: total + awards.get(seat, 0) for seat, total in before.items()}
    by_seat = {outcome.seat: outcome for outcome in outcomes}
    stolen = {}
    for seat in places:
        victim = by_seat[seat].aim
        if victim is not None and victim in totals:
            stolen[seat] = min(by_seat[seat].bangs, totals[victim])
            totals[victim] -= stolen[seat]
            totals[seat] += stolen[seat]
    return tuple(
        replace(
            outcome,
            place=places.get(seat),
            award=awards.get(seat, 0),
            stolen=stolen.get(seat, 0),
            points=totals[seat] - before[seat],
            total=totals[seat],
        )
        for seat, outcome in by_seat.items()
    )
