import contextlib
import errno
import json
import os
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.game.cards import parse_cards
from referee.game.corrections import Correction
from referee.game.lock import Lock, Played, Reading, Round
from referee.game.pose import BANG, FIST, Finger, Pair, Side
from referee.game.rules import BangRule, Player, Rules
from referee.game.scoring import score_game
from referee.game.verdict import Verdict
from referee.records.log import Log
from referee.records.storage import NewerFormatError
from referee.records.values import DamagedError, from_json, to_json

HAND = Reading(Reading.of(BANG).open, ((0.25, 0.5),) * 21)
PLAYED = Played(
    Round(2, 4.0, parse_cards("L-bang R-ring"), 9.0, Pair(BANG, FIST)),
    {1: Lock(6.5, Pair(HAND, HAND), aimed=frozenset(Side), aim=2)},
)
WRITER = """
import sys
from referee.records.log import Log
log = Log()
for n in range(100):
    assert not log.append({"kind": sys.argv[1], "n": n, "padding": "x" * 9000})
"""

json_data = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=4,
)


def logged(*numbers):
    log = Log()
    for n in numbers:
        assert log.append({"kind": "test", "n": n}) is None
    return log


def numbers(kind="test"):
    return [entry["n"] for entry in Log().read(kind)]


def test_reading_an_absent_log_makes_nothing(home):
    assert numbers() == []
    assert not home.exists()


def test_entries_are_picked_by_kind():
    logged(1).append({"kind": "game.began", "n": 2, "name": "test"})
    assert (numbers("test"), numbers("game."), numbers("")) == ([1], [2], [1, 2])


def test_a_line_cut_anywhere_costs_only_itself():
    path = logged(1, 2).path
    whole = path.read_bytes()
    for size in range(whole.index(b"\n") + 1, len(whole) - 1):
        path.write_bytes(whole[:size])
        assert numbers() == [1]
        logged(3)
        assert numbers() == [1, 3]


def test_zeros_left_by_a_power_cut_hide_nothing():
    path = logged(1, 2).path
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n\0\0\0"))
    assert numbers() == [1, 2]


def test_two_programs_writing_at_once_lose_nothing():
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, kind]) for kind in ("one", "two")]
    assert [writer.wait() for writer in writers] == [0, 0]
    assert numbers("one") == numbers("two") == list(range(100))


def test_a_full_disk_is_reported_and_made_good_later(monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "")

    log = logged(1)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        assert "disk is full" in str(log.append({"kind": "test", "n": 2}))
    assert numbers() == [1]
    assert log.append({"kind": "test", "n": 3}) is None
    assert numbers() == [1, 2, 3]


def test_a_folder_that_cannot_be_made_is_reported(home):
    home.write_text("a file", encoding="utf-8")
    assert "Can't write" in str(Log().append({"kind": "test"}))


@pytest.mark.parametrize(
    "line", ['{"format":2,"kind":"new"}', '{"kind": "new", "format": 10}', '{"format": 2}']
)
def test_a_log_that_a_newer_version_wrote_to_is_refused_untouched(line):
    log = logged(1)
    with log.path.open("a", encoding="utf-8") as file:
        print(line, file=file)
    before = log.path.read_bytes()
    assert isinstance(log.append({"kind": "test", "n": 2}), NewerFormatError)
    with pytest.raises(NewerFormatError):
        numbers()
    assert log.path.read_bytes() == before


@given(st.lists(st.binary() | json_data.map(lambda data: json.dumps(data).encode())))
def test_no_damage_hides_the_entries_around_it(tmp_path_factory, damage):
    log = Log(tmp_path_factory.getbasetemp() / "damaged.jsonl")
    entry = b'{"format":1,"kind":"test"}'
    log.path.write_bytes(b"\n".join([entry, *damage, entry]))
    assert list(log.read()) == [json.loads(entry)] * 2


@pytest.mark.parametrize(
    "value",
    [
        PLAYED,
        Player(1, "Zoë", left_out=frozenset({(Side.LEFT, Finger.RING)})),
        Rules(last_out=True, bang=BangRule.OFF),
        Correction(1, 2, Verdict.RIGHT, first=False),
        Correction(1, 2, shot=True, place=3, bangs=1),
        Lock(2.4, from_s=2.0, shot_in_doubt=True),
        Round(3, 1.0, missing=2),
    ],
)
def test_values_survive_json(value):
    assert from_json(type(value), json.loads(json.dumps(to_json(value)))) == value


@pytest.mark.parametrize(
    ("kind", "data"),
    [
        (Round, {"number": True, "start_s": 1}),
        (Round, {"number": 1, "start_s": float("nan")}),
        (Round, {"number": 1}),
        (Correction, {"round": 1, "seat": 1, "place": 0}),
        (Reading, {"open": [1, 0]}),
        (Rules, {"bang": "loud"}),
        (Player, {"seat": 0, "name": "Ana"}),
    ],
)
def test_an_impossible_value_is_damaged(kind, data):
    with pytest.raises(DamagedError):
        from_json(kind, data)


@given(st.data())
def test_a_changed_round_is_refused_or_can_be_scored(data):
    holder, key = (stored := [to_json(PLAYED)]), 0
    while isinstance(holder[key], dict | list) and holder[key] and data.draw(st.integers(0, 5)):
        holder = holder[key]
        key = data.draw(st.sampled_from([*holder] if type(holder) is dict else range(len(holder))))
    holder[key] = data.draw(json_data)
    with contextlib.suppress(DamagedError):
        assert score_game([Player(1, "Ana")], [from_json(Played, stored[0])], Rules()).rounds
