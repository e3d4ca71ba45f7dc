"""Giving a rendered game a sound track."""

import subprocess
import tempfile
from collections.abc import Iterable
from pathlib import Path

import av
import numpy as np

from referee.hearing.samples import RATE, Samples
from referee.video.decode.sound import mono_chunks

_ROOM = 0.003  # of full scale
_FADE = RATE // 20


def read_sound(path: Path) -> Samples:
    return np.concatenate([samples for _time_s, samples in mono_chunks(path, RATE)])


def synthetic_shout(word: str, voice: str, take: int) -> Samples:
    """By espeak-ng, at another pitch and pace in each take. It begins at its first sample."""
    pitch, pace = 55 + 7 * (take % 4), 150 + 13 * (take % 5)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "shout.wav")
        command = ["espeak-ng", "-v", voice, "-p", str(pitch), "-s", str(pace), "-w", str(path)]
        subprocess.run([*command, "--stdin"], input=f"{word}!".encode(), check=True)
        samples = read_sound(path)
    return samples[int(np.argmax(np.abs(samples) > 0.02)) :] * np.float32(0.5)


def quiet_room(length_s: float, shouts: Iterable[tuple[float, Samples]]) -> Samples:
    track = np.random.default_rng(0).normal(0, _ROOM, round(length_s * RATE)).astype(np.float32)
    for time_s, shout in shouts:
        room = track[round(time_s * RATE) :][: len(shout)]
        room += shout[: len(room)]
    return track


def splice(track: Samples, time_s: float, piece: Samples) -> None:
    """The piece takes the place of what was there, with no click at its ends."""
    room = track[round(time_s * RATE) :][: len(piece)]
    edge = np.minimum(np.arange(len(room)), np.arange(len(room))[::-1])
    share = np.sin(np.minimum(edge / _FADE, 1) * np.pi / 2)
    room[:] = share * piece[: len(room)] + np.sqrt(1 - share**2) * room


def dub(video: Path, track: Samples, out: Path) -> Path:
    """The pictures are copied as they are."""
    with av.open(str(video)) as source, av.open(str(out), "w") as sink:
        pictures = sink.add_stream_from_template(source.streams.video[0])
        sound = sink.add_stream("aac", RATE, layout="mono")
        for packet in source.demux(source.streams.video[0]):
            if packet.dts is not None:
                packet.stream = pictures
                sink.mux(packet)
        whole = av.AudioFrame.from_ndarray(track.reshape(1, -1), "flt", "mono")
        whole.sample_rate, whole.pts = RATE, 0
        sink.mux([*sound.encode(whole), *sound.encode(None)])
    return out
