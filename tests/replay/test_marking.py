from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.errors import RefereeError
from referee.game.cards import CARDS, parse_cards
from referee.game.corrections import Correction
from referee.game.lock import Round
from referee.game.verdict import Verdict
from referee.records.rounds import read_rounds
from referee.records.storage import StorageError
from referee.ui.replay import files
from referee.ui.replay.files import Files
from referee.ui.replay.marking import Marking

INDEX, BANG = parse_cards("L-index"), parse_cards("R-bang")
FIRST, SECOND = Round(1, 4.0, INDEX), Round(2, 10.0, BANG)
GAME = Marking((FIRST, SECOND), (Correction(2, 1, Verdict.RIGHT, lock_s=12.0),))


def save(stored, marking):
    stored.save(marking, None, mirrored=False)


def test_corrections_go_with_their_round():
    assert [c.round for c in GAME.added(7.0).corrections] == [3]
    assert [c.round for c in GAME.removed(FIRST).corrections] == [1]
    assert GAME.removed(SECOND).corrections == ()
    assert GAME.moved(SECOND, 6.0).corrections == GAME.corrections


def test_other_cards_undo_a_verdict_but_not_a_lock_time():
    assert GAME.dealt(SECOND, INDEX).corrections == (Correction(2, 1, lock_s=12.0),)


def test_a_start_stops_short_of_its_neighbours():
    assert GAME.moved(FIRST, 99).rounds[0].start_s == 9.5
    assert GAME.moved(FIRST, -1).rounds[0].start_s == 0


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        pytest.param("start,cards\n4.0,L-index\n", False, id="plain"),
        pytest.param("start,cards,note\n4.0,L-index,Ana cheated\n", True, id="an extra column"),
        pytest.param("Game night\nstart;cards\n4,0;L-index\n", True, id="a title"),
    ],
)
def test_a_rounds_file_with_more_in_it_is_copied_before_it_is_changed(tmp_path, text, kept):
    path = tmp_path / "game.rounds.csv"
    path.write_bytes(text.encode())
    stored = Files(tmp_path / "game.mp4")
    save(stored, Marking((FIRST,), names=("Ana",)))
    assert path.read_text(encoding="utf-8") == text
    save(stored, GAME)
    save(stored, GAME.added(20.0, INDEX))
    assert len(read_rounds(path)) == 3
    assert [copy.read_text(encoding="utf-8") for copy in tmp_path.glob("*.original*")] == [
        text
    ] * kept


def test_a_rounds_file_that_was_changed_meanwhile_is_copied(tmp_path):
    stored = Files(tmp_path / "game.mp4")
    (tmp_path / "game.rounds.csv").write_text("start,cards\n7,R-open\n", encoding="utf-8")
    save(stored, GAME)
    assert "R-open" in (tmp_path / "game.rounds.original.csv").read_text(encoding="utf-8")


def test_a_rounds_file_that_cannot_be_read_is_refused(tmp_path):
    (tmp_path / "game.rounds.csv").write_text("start,cards\n7,R-opne\n", encoding="utf-8")
    with pytest.raises(RefereeError, match="line 2"):
        Files(tmp_path / "game.mp4")


def test_work_on_a_read_only_folder_is_kept_elsewhere(tmp_path, home, monkeypatch):
    def refuse(path):
        raise StorageError(f"{path} is read-only")

    monkeypatch.setattr(files, "check_output", refuse)  # permissions would not stop root
    (tmp_path / "game.rounds.csv").write_text("start,cards\n4,L-index\n", encoding="utf-8")
    stored = Files(tmp_path / "game.mp4")
    assert stored.marking().rounds == (FIRST,)
    save(stored, GAME)
    assert str(home) in stored.notes[0]
    assert Files(tmp_path / "game.mp4").marking() == GAME
    assert read_rounds(tmp_path / "game.rounds.csv") == (FIRST,)


times_s = st.integers(0, 3000).map(lambda hundredths: hundredths / 100)
edits = st.tuples(st.sampled_from("adddmrc"), times_s, st.lists(st.sampled_from(CARDS), max_size=2))


@settings(max_examples=60)
@given(edits=st.lists(edits, min_size=5, max_size=15))
def test_any_marking_is_in_order_and_opens_as_it_was_saved(tmp_path_factory, edits):
    marking = Marking().added(3.0).added(12.0).added(20.0)
    for kind, time_s, cards in edits:
        round_ = marking.round_at(time_s)
        if kind == "a" or round_ is None:
            marking = marking.added(time_s)
        elif kind == "d":
            marking = marking.dealt(round_, cards)
        elif kind == "m":
            marking = marking.moved(round_, round(time_s * 7 % 30, 2))
        elif kind == "r":
            marking = marking.removed(round_)
        elif round_.cards:
            marking = marking.corrected(Correction(round_.number, 1, Verdict.WRONG, lock_s=time_s))
    assert all(one.start_s < other.start_s for one, other in pairwise(marking.rounds))
    video = tmp_path_factory.mktemp("marking") / "game.mp4"
    save(Files(video), marking)
    opened = Files(video).marking()
    assert opened.rounds == marking.rounds
    assert set(opened.corrections) == set(marking.corrections)
