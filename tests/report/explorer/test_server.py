import json
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from threading import Event, Thread
from urllib.parse import urlsplit

import pytest
from helpers.reference import talk_graph

from googlematrix.core import InputError
from googlematrix.report.explorer import answers
from googlematrix.report.explorer.server import Server

PATIENCE = 60


def get(address, **headers):
    parts = urlsplit(address)
    connection = HTTPConnection(parts.netloc, timeout=PATIENCE)
    try:
        connection.request("GET", address.removeprefix(f"http://{parts.netloc}"), headers=headers)
        answer = connection.getresponse()
        return answer.status, answer.read().decode(), answer.headers
    finally:
        connection.close()


@pytest.fixture
def held_spectrum(monkeypatch):
    """The spectrum sets the first event when it starts, and then waits for the second."""
    started, released = Event(), Event()

    def wait(graph):
        started.set()
        released.wait(PATIENCE)
        return {"values": []}

    monkeypatch.setattr(answers, "spectrum_answer", wait)
    yield started, released
    released.set()


@pytest.fixture
def server():
    known = answers.Answers(talk_graph(), title="Talk", node=4, k=4, count=60, colour_by=None)
    with Server(known) as server:
        Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def test_the_page_is_served_on_the_loopback_address_and_leaks_no_referrer(server):
    status, page, headers = get(server.address)
    assert (status, server.server_address[0]) == (200, "127.0.0.1")
    assert "<title>Talk</title>" in page
    assert 'id="saved"' not in page
    assert headers["Referrer-Policy"] == "no-referrer"
    assert get(server.address.rstrip("/"))[2]["Location"] == f"/{server.token}/"


@pytest.mark.parametrize("token", ["", "wrong", "%C3%A9"])
def test_a_wrong_token_is_refused(server, token):
    for question in ("", "about"):
        status, text, _ = get(server.address.replace(server.token, token) + question)
        assert (status, list(json.loads(text))) == (403, ["error"])
        assert server.token not in text


def test_a_wrong_host_is_refused(server):
    port = server.server_address[1]
    assert get(server.address + "about", Host=f"other.invalid:{port}")[0] == 403
    assert get(server.address + "about", Host=f"localhost:{port}")[0] == 200


@pytest.mark.parametrize("name", ["main.js", "web/main.js", "../server.py"])
def test_no_file_is_served(server, name):
    status, text, _ = get(server.address + name)
    assert (status, json.loads(text)) == (
        400,
        {"error": f"The explorer has nothing called {name!r}."},
    )


def test_an_unknown_node_gets_a_sentence(server):
    status, text, _ = get(server.address + "view?node=99")
    assert (status, json.loads(text)) == (400, {"error": "There is no node '99'."})


def test_a_click_does_not_wait_for_the_spectrum(held_spectrum, server):
    started, released = held_spectrum
    with ThreadPoolExecutor() as threads:
        spectrum = threads.submit(get, server.address + "spectrum")
        assert started.wait(PATIENCE)
        assert get(server.address + "view?node=5")[0] == 200
        assert not spectrum.done()
        released.set()
        assert spectrum.result()[0] == 200


def test_a_port_that_is_taken_is_named(server):
    port = server.server_address[1]
    with pytest.raises(InputError, match=f"port {port} cannot be used"):
        Server(server.answers, port)


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C is sent as a signal")
def test_the_command_prints_its_address_and_stops_on_ctrl_c(write):
    network = write("a b\nb c\n", "links.txt")
    # A test run in the background would hand down its deafness to Ctrl-C.
    start = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler);"
        "from googlematrix.cli import main; main()"
    )
    command = [sys.executable, "-c", start, "explore", network, "--no-browser", "--node", "c"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            about = json.loads(get(process.stdout.readline().strip() + "about")[1])
            assert (about["title"], about["start"]) == ("links.txt", 2)
            process.send_signal(signal.SIGINT)
            assert process.wait(PATIENCE) == 130
        finally:
            process.kill()
