"""From FFmpeg's decoded pictures to frames, without copying the ordinary ones."""

import struct
from fractions import Fraction
from typing import cast

import av
import numpy as np
from av.video.plane import VideoPlane
from av.video.reformatter import ColorRange, VideoReformatter

from referee.video.colour import Colours, Matrix, Transfer
from referee.video.frame import Frame
from referee.video.limits import WORKING_SIDE_PX
from referee.video.planes import UPRIGHT, Orientation, Pixels, resized

# FFmpeg's numbers for these, from ITU-T H.273.
_MATRICES = {1: Matrix.BT709, 5: Matrix.BT601, 6: Matrix.BT601, 9: Matrix.BT2020}
_TRANSFERS = {16: Transfer.PQ, 18: Transfer.HLG}
_USABLE_FORMATS = {"yuv420p", "yuvj420p", "yuv422p", "yuvj422p"}
_SAME_SHAPE = 0.03
"""Shapes that differ by less than this share are one, rounded to a codec's blocks."""


class Converter:
    """Makes the frames of one video, with the orientation of its first picture.

    They get its size too, but for those of another shape, as from a phone that was turned.
    """

    def __init__(self, first: av.VideoFrame, pixel_aspect: Fraction | None, mirrored: bool) -> None:
        self._pixel_aspect = float(pixel_aspect or 1)
        self._size = self._own_size(first)
        orientation = _orientation(first)
        self._orientation = orientation.mirror() if mirrored else orientation
        self._colours = _colours(first)
        self._reformatter = VideoReformatter()
        self.size = self._orientation.turn_size(self._size)

    def frame(self, picture: av.VideoFrame, time_s: float) -> Frame:
        layout = picture.format
        size = self._size if self._has_first_shape(picture) else self._own_size(picture)
        if layout.is_rgb or layout.has_palette or layout.name.startswith(("gray", "mono")):
            rgb = self._reformatter.reformat(picture, *size, "rgb24", interpolation="AREA")
            pixels = self._orientation.turn(np.asarray(rgb.to_ndarray(), np.uint8))
            return Frame.from_rgb(pixels, time_s)
        if layout.name not in _USABLE_FORMATS:
            levels = ColorRange.JPEG if self._colours.full_range else ColorRange.MPEG
            picture = self._reformatter.reformat(
                picture,
                *size,
                "yuv420p",
                interpolation="AREA",
                src_color_range=levels,
                dst_color_range=levels,
            )
        planes = tuple(plane_pixels(plane) for plane in picture.planes)
        if (picture.width, picture.height) != size:
            half = size[0] // 2, size[1] // 2
            planes = tuple(map(resized, planes, (size, half, half)))
        return Frame(time_s, planes, self._colours, self._orientation)

    def _own_size(self, picture: av.VideoFrame) -> tuple[int, int]:
        width, height = picture.width * self._pixel_aspect, picture.height
        scale = min(1.0, WORKING_SIDE_PX / max(width, height))
        return max(2, round(width * scale)), max(2, round(height * scale))

    def _has_first_shape(self, picture: av.VideoFrame) -> bool:
        """Pictures don't tell their pixels' aspect, which may have become square with the size."""
        ratio = picture.width / picture.height * self._size[1] / self._size[0]
        return any(abs(ratio * aspect - 1) < _SAME_SHAPE for aspect in (self._pixel_aspect, 1))


def plane_pixels(plane: VideoPlane) -> Pixels:
    """A view of an 8-bit plane, which keeps its picture alive."""
    rows = np.frombuffer(cast(bytes, plane), np.uint8).reshape(plane.height, plane.line_size)
    return rows[:, : plane.width]


def _colours(picture: av.VideoFrame) -> Colours:
    # FFmpeg writes untagged video as BT.601, whatever its size.
    return Colours(
        _MATRICES.get(picture.colorspace, Matrix.BT601),
        picture.color_range == ColorRange.JPEG or picture.format.name.startswith("yuvj"),
        _TRANSFERS.get(picture.color_trc, Transfer.SDR),
    )


def _orientation(picture: av.VideoFrame) -> Orientation:
    """Read the display matrix itself, as `rotation` alone misreads one that also flips."""
    matrix = picture.side_data.get("DISPLAYMATRIX")
    if matrix is None:
        return UPRIGHT
    xx, yx, _, xy, yy = struct.unpack_from("5i", bytes(matrix))
    if abs(yx) > abs(xx):
        return Orientation(transposed=True, flip_x=xy < 0, flip_y=yx < 0)
    return Orientation(flip_x=xx < 0, flip_y=yy < 0)
