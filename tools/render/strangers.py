"""Hands at a seat that are not its player's."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace

import numpy as np

from tools.render.acting import AWAY_CM, SIDES, hand_track
from tools.render.arm import Arm
from tools.render.looks import SKIN_TONES, SLEEVE_COLOURS, Look
from tools.render.mishaps import Incident, Mishap
from tools.render.motion import Track
from tools.render.rules import FINGERS

TRAVEL_S = 0.5  # into the picture, or out of it
BESIDE_CM = 14.0
FAR_CM = 1.5 * AWAY_CM  # out of the picture whatever else the hand does


def _other_look(rng: np.random.Generator, look: Look) -> Look:
    """Someone whom a person at the table would tell apart."""
    tones = [tone for tone in range(len(SKIN_TONES)) if abs(tone - look.tone) > 1]
    sleeves = [colour for colour in SLEEVE_COLOURS if colour != look.sleeve]
    other = Look.random(rng, int(rng.choice(tones)))
    return replace(other, sleeve=sleeves[rng.integers(len(sleeves))])


def _visit(rng: np.random.Generator, incident: Incident, own: Track, side: int) -> Track:
    """A hand that comes in palm up, turns over in the target's pose and leaves."""
    x = own.at(incident.round.start_s)["x"]
    x = 0 if abs(x) > 17 else x + side * BESIDE_CM  # between hands that lie far apart
    track = hand_track(x=x, y=AWAY_CM, roll=165, lift=7)
    track.move(incident.start_s - TRAVEL_S, incident.start_s, y=rng.uniform(-4, 2))
    pose = incident.round.target[SIDES.index(side)]
    curls = {finger: 0.95 * (digit == "0") for finger, digit in zip(FINGERS, pose, strict=True)}
    turn_s = rng.uniform(incident.start_s + 0.2, incident.end_s - 0.9)
    track.move(turn_s - 0.2, turn_s, **curls)
    track.move(turn_s, turn_s + 0.35, roll=6, lift=0)
    track.move(incident.end_s, incident.end_s + TRAVEL_S, y=AWAY_CM, lift=5)
    return track


def _stand_in(incident: Incident, own: Track, aside_cm: float) -> Track:
    """A hand that is in the picture for one round, and does what `own` would have done."""
    track = deepcopy(own)
    track.shift(-2, -1, x=aside_cm, y=FAR_CM)
    track.shift(incident.start_s - 0.3, incident.start_s + TRAVEL_S, y=-FAR_CM)
    track.shift(incident.end_s, incident.end_s + 1.5 * TRAVEL_S, y=FAR_CM)
    return track


def strangers(
    rng: np.random.Generator, incidents: Sequence[Incident], players: Sequence[Sequence[Arm]]
) -> list[Arm]:
    """The strangers' arms. The players' arms that they replace are sent away for that round."""
    arms, replaced = [], []
    for incident in incidents:
        own = players[incident.seat]
        person = replace(own[0].player, look=_other_look(rng, own[0].look))
        pair = incident.mishap is Mishap.STRANGER_PAIR
        aside_cm = rng.uniform(-6, 6) * pair
        for arm in own if pair else [own[int(rng.integers(2))]]:
            if incident.mishap is Mishap.STRANGER_BESIDE:
                track = _visit(rng, incident, arm.track, SIDES[arm.right])
            else:
                track = _stand_in(incident, arm.track, aside_cm)
                replaced.append((arm.track, incident))
            arms.append(Arm(rng, track, person, arm.right))
    for track, incident in replaced:
        track.shift(incident.start_s - TRAVEL_S, incident.start_s + 0.3, y=FAR_CM)
        track.shift(incident.end_s + 0.2, incident.end_s + 2 * TRAVEL_S, y=-FAR_CM)
    return arms
