"""What the server refuses, and that it goes on afterwards."""

import json
import logging
import socket
import sys

import pytest

from referee.cli.main import main
from referee.errors import RefereeError
from referee.web import limits, network
from referee.web.certificate import certificate_path
from referee.web.phones import Phones
from referee.web.roles import Role
from tests import FOOTAGE
from tests.web.client import Client, jpeg, upload

PRESS = json.dumps({"type": "key", "turn": 1, "code": "0"}).encode()


def is_cut_off(connection):
    connection.settimeout(20)
    try:
        return connection.recv(1) == b""
    except ConnectionError:
        return True


@pytest.mark.parametrize("name", ["", "events", "remote.js", "texts.json", "pictures/0"])
def test_nothing_is_served_without_a_key(client, name):
    remote = client()
    key = remote.url.path.strip("/")
    for path in (f"/{name}", f"/{'a' * len(key)}/{name}", f"/{key[:-1]}/{name}", f"/%C3%A9/{name}"):
        assert remote.ask(path).status == 403


def test_each_role_has_its_own_key_of_128_bits_and_a_new_one_in_each_run(phones):
    with Phones() as other:
        other.open_remote()
        keys = {run.address(role).split("/")[-2] for run in (phones, other) for role in Role}
    assert len(keys) == 6
    assert {5 * len(key) for key in keys} == {130}


def test_a_key_may_be_typed_in_capitals_and_without_its_slash(client):
    watcher = client(Role.SCOREBOARD)
    assert b"scoreboard.js" in watcher.ask(watcher.url.path.upper()).body
    assert watcher.ask(watcher.url.path[:-1]).headers["Location"] == watcher.url.path


@pytest.mark.parametrize(
    ("role", "name"),
    [
        (Role.SCOREBOARD, "press"),
        (Role.SCOREBOARD, "claim"),
        (Role.SCOREBOARD, "upload"),
        (Role.CAMERA, "press"),
        (Role.REMOTE, "claim"),
        (Role.REMOTE, "upload"),
    ],
)
def test_a_role_can_do_only_its_own_job(client, role, name):
    assert client(role).ask(name, PRESS).status == 403


@pytest.mark.parametrize(
    "headers",
    [{"Origin": "https://other.test"}, {"Origin": "null"}, {"Host": "other.test"}],
    ids=["foreign origin", "no origin", "foreign host"],
)
def test_another_site_is_refused_even_with_the_key(client, headers):
    assert client().ask("", **headers).status == 403
    assert client().ask("press", PRESS, **headers).status == 403


def test_a_command_must_name_its_origin(client):
    assert client().ask("", Origin=None).status == 200
    assert client().ask("press", PRESS, Origin=None).status == 403


def test_every_answer_has_the_content_policy(client):
    for name in ("", "nothing", "/"):
        policy = client().ask(name).headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy
        assert "unsafe" not in policy


def test_only_the_pages_own_files_are_served(client):
    for name in ("../routes.py", "%2e%2e/routes.py", "shown.d.ts", "pictures/../../keys"):
        assert client().ask(name).status == 404


@pytest.mark.parametrize(
    ("body", "status"),
    [
        pytest.param(upload({1: jpeg((2000, 1000))}), 413, id="too many pixels"),
        pytest.param(upload({1: jpeg()}, size=(9000, 72)), 413, id="said to have too many"),
        pytest.param(upload({1: jpeg() + bytes(limits.PICTURE_BYTES)}), 413, id="too heavy"),
        pytest.param(upload({n: jpeg() for n in range(70)}), 413, id="too many pictures"),
        pytest.param(upload({1: jpeg()[:-200]}), 400, id="cut off"),
        pytest.param(upload({1: jpeg()[:700] + b"\xff\xd9"}), 400, id="hollow"),
        pytest.param(upload({1: jpeg(kind="png")}), 400, id="no JPEG"),
        pytest.param(upload({1: jpeg((8, 8))}), 400, id="tiny"),
        pytest.param(upload({1: jpeg()}) + b"more", 400, id="longer than it says"),
        pytest.param(upload({1: jpeg()}, sent_s=1e300), 400, id="impossible time"),
        pytest.param(b"junk", 400, id="junk"),
    ],
)
def test_a_bad_upload_is_refused_whole_and_the_next_is_taken(phones, client, body, status):
    camera = client(Role.CAMERA)
    camera.claim()
    assert camera.send(body) == status
    assert not phones.site.feed.camera.has_sent
    assert camera.send(upload({2: jpeg()})) == 204
    assert phones.site.feed.camera.has_sent


def test_an_oversized_request_is_refused_before_its_body_comes(client):
    camera = client(Role.CAMERA)
    camera.claim()
    assert camera.send(b"", Content_Length=str(limits.UPLOAD_BYTES + 1)) == 413
    assert client().ask("press", b"", Content_Length=str(limits.COMMAND_BYTES + 1)).status == 413


@pytest.mark.parametrize("body", [b"", b"[]", b"\xff", b'{"type":"key"}', b"[" * 4000])
def test_a_command_that_no_page_sends_is_refused(client, body):
    assert client().ask("press", body).status == 400


def test_pages_past_the_limit_are_refused_until_one_closes(phones, client):
    watcher = client(Role.SCOREBOARD)
    pages = [watcher.events() for _ in range(limits.PAGES[Role.SCOREBOARD])]
    assert {page.response.status for page in pages} == {200}
    assert watcher.ask("events").status == 429
    assert client().sections()["language"] == "en"
    pages.pop().close()
    while phones.site.pages[Role.SCOREBOARD] > len(pages):
        assert pages[0].response.readline()
    assert watcher.sections()
    for page in pages:
        page.close()


def test_a_sender_may_burst_and_then_gets_only_its_rate(monkeypatch):
    now_s = [0.0]
    monkeypatch.setattr(limits.time, "monotonic", lambda: now_s[0])
    allowance = limits.Allowance(per_s=2, burst=3)
    assert [allowance.spend("a") for _ in range(4)] == [True, True, True, False]
    assert allowance.spend("b")
    now_s[0] += 1
    assert [allowance.spend("a") for _ in range(3)] == [True, True, False]


def test_commands_past_the_rate_are_refused(phones, client):
    phones._server._routes._rates.commands = limits.Allowance(per_s=0, burst=2)
    assert [client().ask("press", PRESS).status for _ in range(3)] == [409, 409, 429]
    assert client().ask("").status == 200


def test_connections_past_the_limit_are_closed_at_once(client):
    address = client().url.hostname, client().url.port
    idle = [socket.create_connection(address) for _ in range(limits.STRANGERS_PER_DEVICE)]
    with socket.create_connection(address) as extra:
        assert is_cut_off(extra)
    for connection in idle:
        connection.close()


def test_junk_and_stalled_clients_hold_nobody_up_and_are_cut_off(client, monkeypatch):
    remote = client()
    assert remote.ask("").status == 200
    with monkeypatch.context() as brief:
        brief.setattr(limits, "PATIENCE_S", 0.5)
        silent = socket.create_connection((remote.url.hostname, remote.url.port))
        junk = socket.create_connection((remote.url.hostname, remote.url.port))
        junk.sendall(b"GET / HTTP/1.1\r\n\r\n")
        assert is_cut_off(silent)
    silent.close()
    junk.close()
    half = remote.begin("press", b"{", Content_Length="100")
    assert client().ask("").status == 200
    half.close()


def test_switching_the_remote_off_ends_its_keys_and_its_pages(phones, client):
    remote = client()
    page = remote.events()
    assert page.response.readline().startswith(b"data: ")
    phones.close_remote()
    page.response.read()  # to its end
    phones.open_remote()
    assert remote.ask("").status == 403
    assert client().ask("").status == 200


def test_no_key_reaches_a_log_or_a_file(phones, client, caplog, capfd, home):
    caplog.set_level(logging.DEBUG)
    remote = client()
    remote.ask("")
    connection = remote.connect()
    connection.connect()
    connection.sock.sendall(f"GET {remote.url.path} \x01 HTTP/9\r\n\r\n".encode())
    assert b"400" in connection.sock.recv(100)
    connection.close()
    phones.close()
    stored = "".join(path.read_text(encoding="utf-8") for path in home.rglob("*.*"))
    assert remote.url.path.strip("/") not in caplog.text + "".join(capfd.readouterr()) + stored


def test_the_certificate_is_private_and_kept(phones, client):
    stored = certificate_path().read_bytes()
    if sys.platform != "win32":
        assert certificate_path().stat().st_mode & 0o777 == 0o600
    phones.change_network()
    assert client().ask("").status == 200
    assert certificate_path().read_bytes() == stored


@pytest.mark.parametrize("kept", [0, 300, 700], ids=["empty", "half", "without its key"])
def test_a_damaged_certificate_is_made_anew(phones, client, kept):
    certificate_path().write_bytes(certificate_path().read_bytes()[:kept])
    phones.change_network()
    assert client().ask("").status == 200


def test_the_server_stops_when_no_phone_is_in_use(monkeypatch):
    monkeypatch.setattr("referee.web.phones._LINGER_S", -1)
    with Phones() as phones:
        assert not phones.is_listening
        with phones.open_camera("Phone"):
            phones.update()
            camera = Client(phones.address(Role.CAMERA))
            assert camera.ask("").status == 200
        phones.update()
        assert not phones.is_listening


def test_nothing_listens_in_a_game_without_phones(monkeypatch, capsys):
    monkeypatch.setattr(socket.socket, "listen", lambda *_: pytest.fail("something listens"))
    video = FOOTAGE / "side_fist.mp4"
    monkeypatch.setattr("referee.engine.session._CATCH_UP_S", -1)  # so that no frame is waited for
    assert main(["play", "--camera", str(video), "--rounds", str(video)[:-3] + "rounds.csv"]) == 0
    assert "https" not in capsys.readouterr().err


@pytest.mark.parametrize("bind", ["", "wifi", "127.0.0.1:80", "300.1.1.1"])
def test_a_bad_address_to_listen_on_is_explained(bind, capsys):
    assert main(["practice", "--camera", "phone", "--bind", bind]) == 2
    assert "as in --bind 192.168.1.20" in capsys.readouterr().err


def test_the_wifi_is_preferred_and_no_network_is_explained(monkeypatch):
    def adapter(name, ip):
        return network.ifaddr.Adapter(name, name, [network.ifaddr.IP(ip, 24, name)])

    adapters = [adapter("lo", "127.0.0.1"), adapter("eth0", "169.254.3.4")]
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.delenv("REFEREE_BIND")
    with pytest.raises(RefereeError, match="no network"):
        Phones().open_remote()
    adapters += adapter("docker0", "172.17.0.1"), adapter("wlan0", "192.168.1.20")
    assert list(map(str, network.local_addresses())) == ["192.168.1.20", "172.17.0.1"]
