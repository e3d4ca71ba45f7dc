"""A client for a server of the test's own, on loopback."""

import http.client
import io
import json
import ssl
from concurrent.futures import ThreadPoolExecutor, wait
from urllib.parse import urlsplit

import numpy as np
from PIL import Image

from referee.web.certificate import certificate_path


def jpeg(size=(128, 72), seed=0, kind="jpeg"):
    pixels = np.random.default_rng(seed).integers(0, 256, (9, 16, 3), np.uint8)
    Image.fromarray(pixels).resize(size).save(data := io.BytesIO(), kind)
    return data.getvalue()


def upload(pictures, sent_s=None, size=(128, 72), angle=0, sounds=(), **more):
    """`pictures` are JPEGs by their times, and `sounds` are pairs of a time and samples."""
    manifest = {
        "sent_s": max(pictures, default=0) if sent_s is None else sent_s,
        "pictures": [
            {"time_s": time_s, "length": len(data), "size": size, "angle": angle}
            for time_s, data in pictures.items()
        ],
        "sounds": [{"time_s": t, "length": len(data), "rate": 16_000} for t, data in sounds],
    }
    listed = json.dumps(manifest | more).encode()
    return len(listed).to_bytes(4) + listed + b"".join([*pictures.values(), *dict(sounds).values()])


class Client:
    """It checks the certificate. While it waits for an answer, it calls `step` for the window."""

    def __init__(self, address, step=None):
        self.url, self._step = urlsplit(address), step
        assert self.url.hostname == "127.0.0.1"
        self.ticket = ""

    def connect(self):
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        tls.load_verify_locations(certificate_path())
        return http.client.HTTPSConnection(self.url.netloc, context=tls, timeout=20)

    def begin(self, name, body=None, **headers):
        """A name that begins with a slash is the whole path."""
        headers = {"Origin": f"https://{self.url.netloc}"} | headers
        headers = {key.replace("_", "-"): value for key, value in headers.items() if value}
        path = name if name.startswith("/") else self.url.path + name
        connection = self.connect()
        connection.request("GET" if body is None else "POST", path, body, headers)
        return connection

    def finish(self, connection):
        with ThreadPoolExecutor(1) as pool:
            answer = pool.submit(connection.getresponse)
            while self._step and not wait([answer], 0.005).done:
                self._step()
            response = answer.result()
        response.body = response.read()
        connection.close()
        return response

    def ask(self, name, body=None, **headers):
        return self.finish(self.begin(name, body, **headers))

    def events(self):
        """An open page. Close it."""
        connection = self.begin("events")
        connection.response = connection.getresponse()
        return connection

    def sections(self):
        connection = self.events()
        line = connection.response.readline()
        connection.close()
        return json.loads(line.removeprefix(b"data: "))

    def press(self, kind, **values):
        return self.ask("press", json.dumps({"type": kind, **values}).encode()).status

    def claim(self, phone="p", tab="t"):
        answer = json.loads(self.ask("claim", json.dumps({"phone": phone, "tab": tab})).body)
        self.ticket = answer["ticket"]
        return answer["standing"]

    def send(self, body, **headers):
        return self.ask("upload", body, X_Ticket=self.ticket, **headers).status
