"""From frames back to FFmpeg's pictures, for an encoder."""

import av
import numpy as np
from av.video.reformatter import ColorRange, Colorspace, VideoReformatter

from referee.video.colour import Colours, Matrix, Transfer
from referee.video.decode.convert import plane_pixels
from referee.video.frame import Frame, Pixels

# FFmpeg's numbers for these, from ITU-T H.273.
_BT709 = 1
_MATRIX_TAGS = {Matrix.BT709: _BT709, Matrix.BT601: 6}
_SCALER_MATRICES = {Matrix.BT709: Colorspace.ITU709, Matrix.BT601: Colorspace.ITU601}


class PictureMaker:
    """Makes upright 8-bit pictures with the first frame's size, less any odd row or column.

    Ordinary video keeps its own YUV values; anything else goes through RGB.
    """

    def __init__(self, first: Frame) -> None:
        self._frame_size = first.size
        self._width, self._height = (max(2, side - side % 2) for side in first.size)
        own = first.colours
        ordinary = own and own.transfer is Transfer.SDR and own.matrix in _MATRIX_TAGS
        self._colours = own if own and ordinary else Colours(Matrix.BT709)
        self._range = ColorRange.JPEG if self._colours.full_range else ColorRange.MPEG
        self._reformatter = VideoReformatter()

    def describe_to(self, encoder: av.VideoCodecContext) -> None:
        encoder.width, encoder.height, encoder.pix_fmt = self._width, self._height, "yuv420p"
        encoder.colorspace = _MATRIX_TAGS[self._colours.matrix]
        encoder.color_range = self._range
        encoder.color_primaries = encoder.color_trc = _BT709

    def picture(self, frame: Frame) -> av.VideoFrame:
        if frame.colours == self._colours and frame.size == (self._width, self._height):
            picture = av.VideoFrame(self._width, self._height, "yuv420p")
            for index, plane in enumerate(picture.planes):
                plane_pixels(plane)[:] = frame.upright_plane(index, (plane.width, plane.height))
            return picture
        return self._reformatter.reformat(
            av.VideoFrame.from_ndarray(self._fitted(frame), "rgb24"),
            format="yuv420p",
            dst_colorspace=_SCALER_MATRICES[self._colours.matrix],
            dst_color_range=self._range,
        )

    def _fitted(self, frame: Frame) -> Pixels:
        """A frame of another size, as from a phone that was turned, gets black bars."""
        if frame.size == self._frame_size and min(frame.size) > 1:
            return np.ascontiguousarray(frame.rgb()[: self._height, : self._width])
        return frame.fitted((self._width, self._height)).planes[0]
