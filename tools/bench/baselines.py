"""What the referee is compared with. Each runs as a process of its own, start-up included."""

import sys
from collections.abc import Callable
from pathlib import Path

from referee.video.decode.ahead import Ahead
from referee.video.decode.file import VideoFile
from referee.vision.networks import load_bundle
from referee.vision.networks.landmarker import import_mediapipe


def decode(video: Path) -> int:
    """Decoding alone, which is the limit."""
    with VideoFile(video) as frames:
        return sum(0 for _ in frames)


def stock(video: Path) -> float:
    """MediaPipe as it comes, on every frame. Returns the mean number of hands found."""
    mp = import_mediapipe()
    options = mp.tasks.vision.HandLandmarkerOptions(
        mp.tasks.BaseOptions(model_asset_buffer=load_bundle()),
        running_mode=mp.tasks.vision.RunningMode.VIDEO,
        num_hands=12,
    )
    counts, stamp_ms = [], -1
    with (
        mp.tasks.vision.HandLandmarker.create_from_options(options) as landmarker,
        Ahead(VideoFile(video)) as frames,
    ):
        for frame in frames:
            stamp_ms = max(stamp_ms + 1, round(1000 * frame.time_s))
            image = mp.Image(mp.ImageFormat.SRGB, frame.rgb())
            counts.append(len(landmarker.detect_for_video(image, stamp_ms).hand_landmarks))
    return sum(counts) / len(counts)


if __name__ == "__main__":
    baselines: dict[str, Callable[[Path], float]] = {"decode": decode, "stock": stock}
    print(baselines[sys.argv[1]](Path(sys.argv[2])))
