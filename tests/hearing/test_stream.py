import tracemalloc
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.hearing.ear import Ear
from referee.hearing.samples import RATE
from referee.hearing.stream import OnsetStream
from tests.hearing.speech import GAP_S, in_a_row

BEEP = np.sin(np.arange(3000) / 5) * np.linspace(1, 0, 3000)
SOUND = in_a_row(BEEP, BEEP)


def onsets(pieces):
    stream = OnsetStream()
    found = [onset for time_s, samples in pieces for onset in stream.feed(samples, time_s)]
    return found + stream.finish()


@settings(max_examples=20)
@given(cuts=st.lists(st.integers(0, len(SOUND)), max_size=30), jitter_s=st.floats(-0.05, 0.05))
def test_cuts_and_jitter_change_nothing(cuts, jitter_s):
    spans = pairwise([0, *sorted(cuts), len(SOUND)])
    cut = onsets((a / RATE + jitter_s * bool(a), SOUND[a:b]) for a, b in spans)
    whole = onsets([(0, SOUND)])
    assert len(whole) >= 2
    assert [(o.time_s, o.rows.tobytes()) for o in cut] == [
        (o.time_s, o.rows.tobytes()) for o in whole
    ]


@pytest.mark.parametrize(
    ("resume_s", "shift_s"),
    [
        pytest.param(2.1, 0, id="a short gap"),
        pytest.param(1.1, 0, id="an overlap is heard once"),
        pytest.param(1.8, 7200, id="a gap of hours"),
        pytest.param(1.8, -50, id="the clock is set back"),
    ],
)
def test_onsets_keep_their_times(resume_s, shift_s):
    first, second = SOUND[: round(1.8 * RATE)], SOUND[round(resume_s * RATE) :]
    found = onsets([(100, first), (100 + resume_s + shift_s, second)])
    loud_s = [onset.time_s - 100 for onset in found if onset.level_db > -10]
    assert loud_s == pytest.approx([GAP_S, 2 * GAP_S + shift_s], abs=0.03)


@settings(max_examples=15)
@given(st.lists(st.tuples(st.floats(width=32), st.integers(0, 5000), st.floats(-3, 3)), max_size=4))
def test_broken_samples_and_stamps_give_no_shout(pieces):
    ear = Ear()
    for value, length, time_s in pieces:
        assert ear.feed(np.full(length, value, np.float32), time_s) == []
    assert ear.finish() == []


def test_memory_stays_flat():
    stream = OnsetStream()
    tracemalloc.start()
    try:
        for repeat in range(10):
            stream.feed(SOUND, repeat * len(SOUND) / RATE)
        assert tracemalloc.get_traced_memory()[0] < SOUND.nbytes
    finally:
        tracemalloc.stop()
