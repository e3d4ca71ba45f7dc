"""A real RTSP server on loopback, which sends H.264 down its own connection."""

import base64
import contextlib
import socketserver
import struct
import threading

import av

from tests.video.clips import SIZE, numbered

_PAYLOAD_TYPE, _TICKS_PER_FRAME = 96, 3000


@contextlib.contextmanager
def network_camera(title=b"Camera", tls=None):
    """Yields the address of 60 numbered pictures."""
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), _Handler) as server:
        server.title, server.daemon_threads = title, True
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.02,)).start()
        try:
            yield f"{'rtsps' if tls else 'rtsp'}://127.0.0.1:{server.server_address[1]}/live"
        finally:
            server.shutdown()


def _pictures():
    """Each as a list of H.264 units. The first begins with the two sets of parameters."""
    encoder = av.CodecContext.create("libx264", "w")
    (encoder.width, encoder.height), encoder.pix_fmt = SIZE, "yuv420p"
    encoder.options = {"preset": "ultrafast", "tune": "zerolatency"}
    for number in range(60):
        for packet in encoder.encode(av.VideoFrame.from_ndarray(numbered(number), "rgb24")):
            yield [unit.rstrip(b"\0") for unit in bytes(packet).split(b"\0\0\1")[1:]]


class _Handler(socketserver.StreamRequestHandler):
    def handle(self):
        pictures = list(_pictures())
        with contextlib.suppress(OSError):
            while request := self.rfile.readline():
                lines = iter(lambda: self.rfile.readline().strip(), b"")
                headers = dict(line.split(b": ", 1) for line in lines)
                body = self._description(pictures) if request.startswith(b"DESCRIBE") else b""
                self.wfile.write(
                    b"RTSP/1.0 200 OK\r\nCSeq: %s\r\nSession: 1\r\n" % headers[b"CSeq"]
                    + b"Transport: RTP/AVP/TCP;unicast;interleaved=0-1\r\n"
                    + b"Content-Length: %d\r\n\r\n%s" % (len(body), body)
                )
                if request.startswith(b"PLAY"):
                    self._play(pictures)

    def _description(self, pictures):
        parameters = b",".join(map(base64.b64encode, pictures[0][:2]))
        return (
            b"v=0\r\ns=%s\r\nm=video 0 RTP/AVP 96\r\na=rtpmap:96 H264/90000\r\n"
            b"a=fmtp:96 packetization-mode=1;sprop-parameter-sets=%s\r\n"
        ) % (self.server.title, parameters)

    def _play(self, pictures):
        units = ((number, unit) for number, units in enumerate(pictures) for unit in units)
        for count, (number, unit) in enumerate(units):
            head = struct.pack(">BBHII", 0x80, _PAYLOAD_TYPE, count, number * _TICKS_PER_FRAME, 1)
            self.wfile.write(b"$\0" + struct.pack(">H", len(head + unit)) + head + unit)
