import struct
import sys
import zlib

import cv2
import numpy as np
import pytest
from PIL import ExifTags, Image

from referee.errors import RefereeError
from referee.video.decode.photo import is_photo, read_photo
from tests.video.clips import cut, numbered, steady, write_clip

RGB = numbered(0b10110)
GREY = cv2.cvtColor(RGB, cv2.COLOR_RGB2GRAY)


def differs(path, expected):
    return np.abs(read_photo(path).rgb() - np.atleast_3d(expected).astype(int)).mean()


@pytest.mark.parametrize(
    ("name", "mode"),
    [
        ("Zoë's hand.JPG", "RGB"),
        ("a.jpg", "CMYK"),
        ("a.png", "RGBA"),
        ("a.webp", "RGB"),
        ("a.bmp", "RGB"),
        ("a.tif", "RGB"),
    ],
)
def test_colour_photos(tmp_path, name, mode):
    Image.fromarray(RGB).convert(mode).save(tmp_path / name)
    assert is_photo(tmp_path / name)
    assert differs(tmp_path / name, RGB) < 4


@pytest.mark.parametrize("suffix", [".png", ".tif"])
@pytest.mark.parametrize("pixels", [GREY, RGB], ids=["grey", "colour"])
def test_sixteen_bits_look_like_eight(tmp_path, suffix, pixels):
    deep = np.atleast_3d(pixels)[..., ::-1].astype(np.uint16) * 257
    path = tmp_path / f"a{suffix}"
    path.write_bytes(cv2.imencode(suffix, deep)[1])
    assert differs(path, pixels) == 0


def test_what_is_transparent_is_white(tmp_path):
    Image.new("LA", (4, 4), (0, 0)).save(tmp_path / "a.png")
    assert read_photo(tmp_path / "a.png").rgb().min() == 255


@pytest.mark.parametrize(("tag", "turn"), [(6, np.rot90), (2, np.fliplr), (4, np.flipud)])
def test_exif_turns_a_photo_upright(tmp_path, tag, turn):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = tag
    Image.fromarray(turn(RGB)).save(tmp_path / "a.jpg", exif=exif)
    assert differs(tmp_path / "a.jpg", RGB) < 4


def test_content_counts_for_more_than_the_name(tmp_path):
    Image.fromarray(RGB).save(tmp_path / "photo.mp4", "PNG")
    assert is_photo(tmp_path / "photo.mp4")
    assert not is_photo(write_clip(tmp_path / "a.mp4", steady(1)).rename(tmp_path / "video.jpg"))


def test_heic_is_read_with_its_extra(tmp_path):
    pillow_heif = pytest.importorskip("pillow_heif", reason="needs the heic extra")
    pillow_heif.from_pillow(Image.fromarray(RGB)).save(tmp_path / "a.heic")
    assert differs(tmp_path / "a.heic", RGB) < 4


def test_heic_without_its_extra_names_it(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pillow_heif", None)
    (tmp_path / "a.jpg").write_bytes(b"\0\0\0\x18ftypheic" + bytes(99))
    with pytest.raises(RefereeError, match=r"\[heic\]"):
        read_photo(tmp_path / "a.jpg")


def test_junk_and_half_a_photo_are_refused(tmp_path):
    (tmp_path / "junk.jpg").write_text("hello", encoding="utf-8")
    with pytest.raises(RefereeError, match="not a photo"):
        read_photo(tmp_path / "junk.jpg")
    Image.fromarray(RGB).save(tmp_path / "a.jpg")
    with pytest.raises(RefereeError, match="cut off"):
        read_photo(cut(tmp_path / "a.jpg", 0.8))


@pytest.mark.parametrize("side", [10_001, 60_000])
def test_a_photo_past_the_limit_is_refused_by_its_header(tmp_path, side):
    Image.new("L", (1, 1)).save(tmp_path / "a.png")
    content = (tmp_path / "a.png").read_bytes()
    header = b"IHDR" + struct.pack(">2I", side, side) + content[24:29]
    checksum = struct.pack(">I", zlib.crc32(header))
    (tmp_path / "a.png").write_bytes(content[:12] + header + checksum + content[33:])
    with pytest.raises(RefereeError, match="limit of 100 megapixels"):
        read_photo(tmp_path / "a.png")
