import json

import pytest

from referee.cli.main import main
from tests import FOOTAGE
from tools import plot_trace

CLIP = FOOTAGE / "hidden.mp4"


def test_a_trace_has_every_frame_of_every_hand_and_can_be_plotted(tmp_path, capsys):
    trace, picture = tmp_path / "Zoë.jsonl", tmp_path / "seat.png"
    assert main(["judge", str(CLIP), "--json", "--trace", str(trace)]) == 0
    lock_s = json.loads(capsys.readouterr().out)["rounds"][0]["players"][0]["lock_s"]
    samples, flips = plot_trace.read_seat(trace, 1)
    assert [flip["t"] for flip in flips if flip["counts"]] == [lock_s]
    left = [sample for sample in samples if sample["side"] == "left"]
    assert len(left) == len(samples) / 2 > 100
    turns = [sample["turn"] for sample in left if "turn" in sample]
    assert turns[0] < -0.8 and max(turns) > 0.8
    assert "covered" in {sample["sight"] for sample in plot_trace.read_seat(trace, 2)[0]}
    plot_trace.main([str(trace), str(picture)])
    assert picture.read_bytes().startswith(b"\x89PNG")
    with pytest.raises(SystemExit, match="2"):
        plot_trace.main([str(trace), str(picture), "--seat", "3"])


@pytest.mark.parametrize("name", ["no/folder.jsonl", CLIP])
def test_a_trace_that_cannot_be_written_is_refused_first(tmp_path, capsys, name):
    assert main(["judge", str(CLIP), "--trace", str(tmp_path / name)]) == 2
    assert not capsys.readouterr().out
