"""Tiny videos whose every frame shows its own number."""

from fractions import Fraction

import av
import numpy as np

from referee.video.decode.sound import SAMPLE_RATE, silence, sound_chunks

SIZE = (128, 64)
BITS = 8
QUICK = {
    "libx264": {"preset": "superfast"},
    "libx265": {"preset": "ultrafast", "x265-params": "log-level=none"},
    "libvpx": {"deadline": "realtime"},
}


def numbered(number, size=SIZE):
    """RGB with the number in stripes across the top half, and a red bottom left quarter."""
    width, height = size
    pixels = np.full((height, width, 3), 90, np.uint8)
    bits = (number >> (np.arange(width) * BITS // width)) & 1
    pixels[: height // 2] = (40 + 180 * bits)[:, None]
    pixels[height // 2 :, : width // 2] = (200, 60, 40)
    return pixels


def number_of(frame):
    grey = frame.grey(1)
    height, width = grey.shape
    centres = ((np.arange(BITS) + 0.5) * width / BITS).astype(int)
    return sum(1 << bit for bit, x in enumerate(centres) if grey[height // 4, x] > 128)


def steady(count, rate=25):
    return [index * 1000 // rate for index in range(count)]


def write_clip(path, stamps_ms, codec="libx264", *, size=SIZE, layout=None, beep_s=None, **stream):
    """Encode a numbered frame per stamp. `stream` sets attributes of the video stream."""
    with av.open(f"file:{path}", "w", container_options=layout or {}) as container:
        video = container.add_stream(codec, 25)
        video.codec_context.width, video.codec_context.height = size
        video.codec_context.time_base = Fraction(1, 1000)
        video.codec_context.gop_size = 12
        video.codec_context.thread_count = 1
        video.codec_context.options = dict(QUICK.get(codec, {}))
        for name, value in stream.items():
            setattr(video.codec_context, name, value)
        packets = [] if beep_s is None else _beep(container, stamps_ms[-1] / 1000, beep_s)
        for number in range(len(stamps_ms)):
            picture = av.VideoFrame.from_ndarray(numbered(number, size), "rgb24")
            picture.pts, picture.time_base = number, Fraction(1, 1000)
            packets += video.encode(picture)
        packets += video.encode(None)
        for packet in packets:
            if packet.stream is video:
                # Stamped afterwards, as encoders refuse repeats.
                packet.pts = stamps_ms[packet.pts]
                packet.dts = stamps_ms[max(packet.dts, 0)] + min(packet.dts, 0) * 40
                packet.duration = 40
        container.mux(sorted(packets, key=lambda packet: packet.dts * packet.time_base))
    return path


def _beep(container, length_s, beep_s, rate=44_100):
    """Mono silence, with a tone from `beep_s` on the file's own clock."""
    audio = container.add_stream("aac", rate, layout="mono")
    times = np.arange(round(length_s * rate)) / rate
    samples = (np.sin(times * 6000) * (times >= beep_s) / 2).astype(np.float32)
    sound = av.AudioFrame.from_ndarray(samples[None], "fltp", "mono")
    sound.sample_rate, sound.pts = rate, 0
    return audio.encode(sound) + audio.encode(None)


def cut(path, share):
    content = path.read_bytes()
    path.write_bytes(content[: int(len(content) * share)])
    return path


def read_sound(video, start_s, end_s, rate=SAMPLE_RATE):
    """Exactly the samples between two frame times, with silence wherever the file has none."""
    sound = silence(max(0, round((end_s - start_s) * rate)))
    filled = 0
    for chunk in sound_chunks(video, start_s, end_s, rate):
        sound[filled : filled + len(chunk)] = chunk
        filled += len(chunk)
    return sound
