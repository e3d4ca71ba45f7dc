import itertools
import threading
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from referee.engine.session import Session, State, Status
from referee.errors import RefereeError
from referee.ruling.observations import Observations
from referee.video.decode.file import VideoFile
from referee.video.sources.choice import open_source
from referee.video.sources.faults import Fault
from tests.video.clips import number_of, numbered, steady, write_clip
from tests.video.phone import Phone
from tests.video.webcam import counting

COUNT = 100


class Witness:
    """Stands in for the referee, and notes what it is shown."""

    def __init__(self):
        self.seen, self.finished, self.closed = [], False, False
        self.hurried = []
        self.free = threading.Event()
        self.free.set()

    def feed(self, frame, hurried=False):
        self.free.wait()
        self.hurried.append(hurried)
        self.seen.append((number_of(frame), frame.time_s))

    def finish(self):
        self.finished = True

    def close(self):
        self.closed = True

    @property
    def observations(self):
        return Observations(until_s=self.seen[-1][1], finished=self.finished)


def until(condition):
    deadline_s = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline_s
        time.sleep(0.005)


@pytest.fixture
def witness():
    return Witness()


@pytest.fixture
def clip(tmp_path):
    return write_clip(tmp_path / "clip.mp4", steady(COUNT, rate=500), max_b_frames=0)


def straight(path):
    with VideoFile(path) as video:
        return [(number_of(frame), frame.time_s) for frame in video]


def test_a_file_loses_no_frame_behind_a_slow_referee_and_nor_does_its_recording(clip, witness):
    reports = []
    witness.free.clear()
    with Session(open_source(clip), lambda: witness, lambda _, seen: reports.append(seen)) as run:
        recorder = run.record(clip.with_name("recorded.mp4"))
        run.start()
        until(lambda: run.frame and number_of(run.frame) > 40)
        assert (run.status, witness.seen) == (Status(State.RUNNING), [])
        witness.free.set()
        assert run.wait(30)
        assert run.status == Status(State.ENDED)
    assert witness.seen == straight(clip) == straight(recorder.path)
    assert [seen.finished for seen in reports] == [False] * COUNT + [True]
    assert witness.closed


def test_a_file_never_runs_ahead_of_its_own_speed(tmp_path):
    with Session(open_source(write_clip(tmp_path / "a.mp4", [0, 10, 600_000]))).start() as run:
        until(lambda: run.frame and run.frame.time_s > 0)
        assert not run.wait(0.1)
        assert run.frame.time_s == 0.01


def test_a_paused_file_waits(clip, witness):
    with Session(open_source(clip), lambda: witness) as run:
        run.paused = True
        assert not run.start().wait(0.3)
        assert witness.seen == []
        run.paused = False
        assert run.wait(30)
    assert len(witness.seen) == COUNT


def test_advancing_by_hand_serves_requests_and_swaps_referees_between_frames(clip, witness):
    second, asked = Witness(), []
    with Session(open_source(clip), lambda: witness) as run:
        run.advance(0.1)
        assert (run.observations.until_s, number_of(run.frame_at(0.0405))) == (0.1, 20)
        run.ask(lambda referee: asked.append(len(referee.seen)))
        run.use(lambda: second)
        run.advance(10)
        assert (run.status.state, run.pace.rate_fps) == (State.ENDED, pytest.approx(500))
    assert (asked, witness.closed) == ([51], True)
    assert witness.seen + second.seen == straight(clip)


def test_a_referee_that_cannot_load_ends_the_session_with_its_reason(clip):
    def refuse():
        raise RefereeError("no model")

    with Session(open_source(clip), refuse).start() as run:
        with pytest.raises(RefereeError, match="no model"):
            run.wait(30)
        assert str(run.status.error) == "no model"


def test_a_bug_on_the_vision_thread_is_not_swallowed(clip):
    with (
        Session(open_source(clip), on_frame=lambda *_: 1 / 0).start() as run,
        pytest.raises(ZeroDivisionError),
    ):
        until(lambda: run.status.state is State.ENDED)


@pytest.mark.parametrize("name", ["clip.mp4", "nowhere/a.mp4", "."])
def test_a_recording_is_refused_at_once_over_its_source_or_where_it_cannot_go(clip, name):
    with Session(open_source(clip)) as run, pytest.raises(RefereeError):
        run.record(clip.parent / name)
    assert len(straight(clip)) == COUNT


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_ends_the_recording_and_not_the_game(clip, witness):
    path = clip.with_name("recorded.mp4")
    with Session(open_source(clip), lambda: witness) as run:
        recorder = run.record(path)
        path.unlink()
        path.symlink_to("/dev/full")
        assert run.start().wait(30)
    assert len(witness.seen) == COUNT
    assert "the disk is full" in str(recorder.error)


def test_runs_with_one_name_each_keep_their_recording(clip):
    path = clip.with_name("game.mp4")
    clip.with_name("game-3.rounds.csv").touch()
    with Session(open_source(clip)) as one, Session(open_source(clip)) as other:
        assert [run.record(path).path.stem for run in (one, other)] == ["game", "game-2"]
        one.advance(0.01)
        other.advance(0.02)
    with Session(open_source(clip)) as later:
        later.record(path)
        later.advance(0.03)
    lengths = {video.name: len(straight(video)) for video in path.parent.glob("game*.mp4")}
    assert lengths == {"game.mp4": 16, "game-2.mp4": 11, "game-4.mp4": 6}


@pytest.mark.parametrize("frames", [False, True])
@pytest.mark.parametrize("names", [("game.mp4", "game.referee.json"), ("game.rounds.csv",)])
def test_a_recording_of_nothing_or_of_no_game_puts_the_earlier_files_back(clip, names, frames):
    for name in names:
        clip.with_name(name).write_text(name)
    before = {path: path.read_bytes() for path in clip.parent.iterdir() if path.is_file()}
    with Session(open_source(clip)) as run:
        recorder = run.record(clip.with_name("game.mp4"))
        assert recorder.path.name == "game.mp4"
        if frames:
            recorder.has_game = False
            run.advance(0.01)
    assert {path: path.read_bytes() for path in clip.parent.iterdir() if path.is_file()} == before


def test_a_recording_of_nothing_leaves_no_file(clip):
    with Session(open_source(clip)) as run:
        run.record(clip.with_name("game.mp4"))
    assert not clip.with_name("game.mp4").exists()


def test_a_recording_goes_on_when_the_phone_is_turned(tmp_path):
    sizes = itertools.chain([(128, 64)] * 10, itertools.repeat((64, 128)))
    pictures = (numbered(number % 256, size) for number, size in enumerate(sizes))
    with Phone(pictures, rate_fps=200) as phone, Session(open_source(phone.url)) as run:
        recorder = run.record(tmp_path / "game.mp4")
        while run.frame is None or run.frame.size == (128, 64):
            run.advance(run.frame.time_s + 0.001 if run.frame else 0)
    with VideoFile(recorder.path) as video:
        lit = (list(video)[-1].grey().max(axis=0) > 30).nonzero()[0]
    assert (recorder.error, lit[0], lit[-1]) == (None, 48, 79)


def test_a_game_waits_while_the_phone_is_turned_and_keeps_its_size_after_a_restart():
    size, shown = (128, 64), set()
    pictures = (numbered(number % 256, size) for number in itertools.count())
    witness = SimpleNamespace(
        feed=lambda frame, hurried: shown.add(frame.size),
        observations=Observations(seats=("Ana",)),
        close=list,
    )
    with (
        Phone(pictures, rate_fps=100) as phone,
        Session(open_source(phone.url), lambda: witness) as run,
    ):
        run.holds_shape = True
        run.start()
        until(lambda: run.observations.seats)
        size = (64, 128)
        until(lambda: run.status.error and run.status.error.fault is Fault.TURNED)
        phone.stop()
        size = (256, 128)
        phone.start()
        until(lambda: run.status.state is State.RUNNING)
        assert shown | {run.frame.size} == {(128, 64)}
        run.use(lambda: witness)
        until(lambda: (256, 128) in shown)


def test_a_stream_that_stops_and_starts_goes_on_with_the_same_referee_and_clock(witness):
    with (
        Phone(counting(), rate_fps=100) as phone,
        Session(open_source(phone.url), lambda: witness).start() as run,
    ):
        until(lambda: len(witness.seen) > 5)
        phone.stop()
        until(lambda: run.status.state is State.LOST)
        assert run.status.error.fault is Fault.STREAM_DOWN
        lost_s = run.frame.time_s
        phone.start()
        until(lambda: run.observations.until_s > lost_s)
        assert run.status == Status(State.RUNNING)
    times = [time_s for _, time_s in witness.seen]
    assert times == sorted(times)
    assert min(time_s for time_s in times if time_s > lost_s) > lost_s + 0.4
    assert not witness.finished


def test_a_stream_that_stalls_is_lost_before_its_read_times_out(monkeypatch):
    monkeypatch.setattr("referee.engine.session.PATIENCE_S", 0.2)
    with Phone(counting(), rate_fps=100) as phone, Session(open_source(phone.url)).start() as run:
        until(lambda: run.status.state is State.RUNNING)
        phone.stalled = True
        until(lambda: run.status.state is State.LOST)
        phone.stalled = False
        until(lambda: run.status.state is State.RUNNING)


def test_a_referee_that_is_behind_a_camera_is_told_to_hurry_until_it_catches_up(witness):
    witness.free.clear()
    with (
        Phone((numbered(number) for number in range(30)), rate_fps=30) as phone,
        Session(open_source(phone.url), lambda: witness).start() as run,
    ):
        until(lambda: run.frame and number_of(run.frame) == 29)
        witness.free.set()
        until(lambda: witness.seen and witness.seen[-1][0] == 29)
    newest_s = witness.seen[-1][1]
    assert witness.hurried[1:] == [newest_s - time_s > 0.3 for _, time_s in witness.seen[1:]]


def test_a_stuck_referee_neither_holds_up_the_picture_nor_piles_up_frames(witness):
    witness.free.clear()
    with (
        Phone((numbered(number) for number in range(200)), rate_fps=500) as phone,
        Session(open_source(phone.url), lambda: witness).start() as run,
    ):
        until(lambda: run.frame and number_of(run.frame) == 199)
        witness.free.set()
        until(lambda: witness.seen and witness.seen[-1][0] == 199)
    assert len(witness.seen) < 50
