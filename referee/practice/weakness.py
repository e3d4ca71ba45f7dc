"""Which fingers and rules give a player trouble now."""

import math
from collections import defaultdict
from collections.abc import Sequence
from statistics import median

from referee.game.verdict import Verdict
from referee.practice.skills import Skill
from referee.records.history import Attempt

_WEAK = 0.15
"""Trouble from which a skill is called a weak spot."""

_RECENT = 400
_FADING = 0.9
"""What a try still counts for after each later try of the same skill."""
_DOUBT = 2.0
"""Tries without trouble that every skill starts with, so that one slip is no weak spot."""
_SHARPNESS = 3
_BASE_WEIGHT = 0.06**_SHARPNESS


def trouble(attempts: Sequence[Attempt], skills: Sequence[Skill]) -> dict[Skill, float]:
    """For each skill, about the share of its recent tries that were missed or took twice as long.

    Time is measured against the player's own median for as many cards.
    """
    recent = attempts[-_RECENT:]
    usual_s = _usual_times(recent)
    costs: dict[str, float] = defaultdict(float)
    tries: dict[str, float] = defaultdict(float)
    for attempt in recent:
        slowness = 0.0
        if attempt.verdict == Verdict.RIGHT and attempt.time_s:
            ratio = attempt.time_s / usual_s[attempt.mode, attempt.card_count]
            slowness = max(-1.0, min(1.0, math.log2(ratio)))
        missed = attempt.missed.split()
        for name in attempt.skills.split():
            costs[name] = costs[name] * _FADING + (1.0 if name in missed else slowness)
            tries[name] = tries[name] * _FADING + 1
    raw = {skill: costs[str(skill)] / (tries[str(skill)] + _DOUBT) for skill in skills}
    # When most deals hold the weak finger its time is the usual one, and the rest seem quick.
    typical = min(0.0, median(raw.values()))
    return {skill: max(0.0, value - typical) for skill, value in raw.items()}


def weak_spots(attempts: Sequence[Attempt], skills: Sequence[Skill]) -> list[Skill]:
    """Worst first."""
    troubles = trouble(attempts, skills)
    return sorted((s for s in skills if troubles[s] >= _WEAK), key=lambda s: -troubles[s])


def weights(troubles: dict[Skill, float]) -> list[float]:
    """How often to deal each skill. The worst stands out, and none is ever left out."""
    return [_BASE_WEIGHT + value**_SHARPNESS for value in troubles.values()]


def _usual_times(attempts: Sequence[Attempt]) -> dict[tuple[str, int], float]:
    times = defaultdict(list)
    for attempt in attempts:
        if attempt.verdict == Verdict.RIGHT and attempt.time_s:
            times[attempt.mode, attempt.card_count].append(attempt.time_s)
    return {key: median(values) for key, values in times.items()}
