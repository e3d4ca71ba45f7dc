"""Counting how far a game's result agrees with its truth.

An error is *silent* when the result does not ask about it.
"""

import math
from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from referee.game.lock import MENDING_S
from referee.records.results import Json

SEAT_RADIUS = 0.15
BEHIND_S = 0.03
"""A player who locked this much later than another must never win alone."""
MISTIMED_S = 0.2
HEADINGS = (
    "Seats | Right | Unsure | Miscalled | First | Shots | Time error | "
    "Silent | Misscored | Orders asked | Shots asked"
)


@dataclass(frozen=True)
class _Entry:
    """One true seat in one round. What was `called` is in the truth's seat numbers."""

    true: Json
    called: Json
    asks: frozenset[str]

    @property
    def agrees(self) -> bool:
        return bool(self.called.get("verdict") == self.true["verdict"])

    @property
    def shot_agrees(self) -> bool:
        called, true = self.called, self.true
        return (called.get("bangs", 0), called.get("aim")) == (true["bangs"], true["aim"])


@dataclass
class Tally:
    counts: Counter[str] = field(default_factory=Counter)
    errors_s: list[float] = field(default_factory=list)

    def add_game(self, truth: Json, result: Json) -> None:
        true_seats = _true_seats(truth, result)
        extra = len(result["seats"]) - len(true_seats)
        self.counts.update(seats=len(truth["seats"]), found=len(true_seats))
        self.counts.update(extra=extra, silent=extra)
        called = {round_["round"]: round_ for round_ in result["rounds"]}
        clean_so_far = True
        for true in truth["rounds"]:
            round_ = called.get(true["round"], {"players": [], "asks": []})
            entries = _entries(true, round_, true_seats)
            asked = Counter(ask["about"] for ask in round_["asks"])
            self.counts.update(orders_asked=asked["order"] > 0, shots_asked=asked["shot"])
            for entry in entries:
                self._add_lock(entry)
            won = self._add_race(entries)
            clean = won and all(entry.agrees and entry.shot_agrees for entry in entries)
            clean_so_far &= clean
            # What a shot steals depends on all the rounds before it.
            if clean_so_far or (clean and not any(entry.true["bangs"] for entry in entries)):
                off = any(entry.called["points"] != entry.true["points"] for entry in entries)
                self.counts.update(misscored=off)

    def _add_lock(self, entry: _Entry) -> None:
        true, called = entry.true, entry.called
        unsure = called.get("verdict") == "unsure"
        kind = "right" if entry.agrees else "unsure" if unsure else "miscalled"
        self.counts.update(["verdicts", kind])
        self.counts.update(silent=kind == "miscalled")
        if true["lock_s"] is not None and called.get("lock_s") is not None and not unsure:
            end_s = called["lock_s"]
            start_s = max(called.get("lock_from_s") or end_s, end_s - MENDING_S)
            self.errors_s.append(
                abs(true["lock_s"] - float(np.clip(true["lock_s"], start_s, end_s)))
            )
            self.counts.update(silent=entry.agrees and self.errors_s[-1] > MISTIMED_S)
        if true["bangs"] or called.get("bangs"):
            unasked = entry.agrees and not entry.shot_agrees and "shot" not in entry.asks
            self.counts.update(shots=1, shots_right=entry.shot_agrees, silent=unasked)

    def _add_race(self, entries: list[_Entry]) -> bool:
        """Returns whether the result settles the race, and rightly."""
        timed = [
            e for e in entries if e.true["verdict"] == "right" and e.true["lock_s"] is not None
        ]
        first_s = min((entry.true["lock_s"] for entry in timed), default=0)
        ahead = [entry for entry in timed if entry.true["lock_s"] < first_s + BEHIND_S]
        if not ahead:
            return True
        winners = [entry for entry in entries if entry.called.get("place") == 1]
        if any("verdict" in e.asks for e in ahead) or any(
            "order" in e.asks for e in ahead + winners
        ):
            return False
        agrees = any(entry in winners for entry in ahead)
        self.counts.update(races=1, races_right=agrees, silent=not agrees)
        return agrees

    def __str__(self) -> str:
        n = self.counts
        return (
            f"{n['found']}/{n['seats']} (+{n['extra']}) | "
            f"{n['right']}/{n['verdicts']} | {n['unsure']} | {n['miscalled']} | "
            f"{n['races_right']}/{n['races']} | {n['shots_right']}/{n['shots']} | "
            f"{np.quantile(self.errors_s or [0], 0.95):.3f} s | "
            f"{n['silent']:d} | {n['misscored']:d} | {n['orders_asked']:d} | {n['shots_asked']}"
        )


def _true_seats(truth: Json, result: Json) -> dict[int, int]:
    """For each reported seat that lies at a true one, that one's number."""
    gaps = {
        (seat["seat"], true["seat"]): math.dist((seat["x"], seat["y"]), (true["x"], true["y"]))
        for seat in result["seats"]
        for true in truth["seats"]
    }
    numbers: dict[int, int] = {}
    while gaps and min(gaps.values()) <= SEAT_RADIUS:
        seat, numbers[seat] = min(gaps, key=gaps.__getitem__)
        gaps = {(s, t): gap for (s, t), gap in gaps.items() if s != seat and t != numbers[seat]}
    return numbers


def _entries(true: Json, called: Json, true_seats: dict[int, int]) -> list[_Entry]:
    players = {
        true_seats.get(player["seat"]): player
        | {"aim": player["aim"] and true_seats.get(player["aim"], 0)}
        for player in called["players"]
    }
    asks = [(true_seats.get(ask["seat"]), ask["about"]) for ask in called["asks"]]
    return [
        _Entry(
            player,
            players.get(player["seat"], {}),
            frozenset(about for seat, about in asks if seat == player["seat"]),
        )
        for player in true["players"]
    ]
