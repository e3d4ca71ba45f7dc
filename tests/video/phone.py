"""A real MJPEG server on loopback, which behaves as a phone's camera app does."""

import base64
import contextlib
import io
import shutil
import ssl
import subprocess
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from PIL import Image

BOUNDARY = b"--frame\r\n"
HEADERS = b"Content-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n"


def with_boundary_first(jpeg):
    return BOUNDARY + HEADERS % len(jpeg) + jpeg + b"\r\n"


def self_signed(folder):
    """A server's side of TLS, with a new certificate that nobody vouches for."""
    if not shutil.which("openssl"):
        pytest.skip("needs openssl, to make a certificate")
    key, certificate = folder / "key.pem", folder / "certificate.pem"
    request = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=phone"]
    subprocess.run([*request, "-keyout", key, "-out", certificate], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    return tls


class Phone:
    """Serves RGB arrays at `url`. After `stop`, `start` goes on at the same port and picture.

    with Phone(frame.rgb() for frame in video) as phone:
        source = open_source(phone.url)
    """

    def __init__(self, pictures, rate_fps=30, login=None, *, part=with_boundary_first, tls=None):
        self.part, self.tls = part, tls
        self.pictures, self.interval_s, self.login = iter(pictures), 1 / rate_fps, login
        self.stalled = False
        """Set it to keep the connection open and send nothing."""
        self.port = 0
        self.stopped = threading.Event()
        self._lock = threading.Lock()
        self.start()

    @property
    def url(self):
        return f"{'https' if self.tls else 'http'}://127.0.0.1:{self.port}/video"

    def start(self):
        self.stopped.clear()
        self._server = ThreadingHTTPServer(("127.0.0.1", self.port), _Handler)
        if self.tls:
            self._server.socket = self.tls.wrap_socket(self._server.socket, server_side=True)
        self._server.phone, self._server.daemon_threads = self, False
        self.port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, args=(0.02,)).start()

    def stop(self):
        self.stopped.set()
        self._server.shutdown()
        self._server.server_close()

    def next_jpeg(self):
        with self._lock:
            pixels = next(self.pictures, None)
        if pixels is None:
            return None
        jpeg = io.BytesIO()
        Image.fromarray(pixels).save(jpeg, "JPEG", quality=90)
        return jpeg.getvalue()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        login = self.server.phone.login
        token = login and f"Basic {base64.b64encode(login.encode()).decode()}"
        if login and self.headers["Authorization"] != token:
            self._answer(401, "WWW-Authenticate", 'Basic realm="phone"')
        elif self.path == "/":
            self._answer(200, "Content-Type", "text/html")
            self.wfile.write(b"<html><body>Camera app</body></html>")
        elif self.path == "/photo.jpg":
            self._answer(200, "Content-Type", "image/jpeg")
            self.wfile.write(self.server.phone.next_jpeg())
        elif self.path == "/video":
            self._answer(200, "Content-Type", "multipart/x-mixed-replace; boundary=frame")
            with contextlib.suppress(OSError):
                self._stream(self.server.phone)
        else:
            self.send_error(404)

    def _answer(self, status, header, value):
        self.send_response(status)
        self.send_header(header, value)
        self.end_headers()

    def _stream(self, phone):
        due_s = time.monotonic()
        while not phone.stopped.wait(due_s - time.monotonic()):
            due_s = max(due_s + phone.interval_s, time.monotonic())
            if not phone.stalled and (jpeg := phone.next_jpeg()):
                self.wfile.write(phone.part(jpeg))

    def log_message(self, *_):
        pass
