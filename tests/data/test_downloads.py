import gzip
import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from googlematrix import data
from googlematrix.core import InputError
from googlematrix.data.downloads import cache_folder, download_path

BODY = gzip.compress(b"a b\nb c\n")

DIGEST = hashlib.sha256(BODY).hexdigest()


@pytest.fixture
def server(monkeypatch):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            served.append(self.path)
            status = 404 if "missing" in self.path else 200
            if "down" in self.path or ("busy" in self.path and len(served) < 3):
                status = 503
            self.send_response(status)
            if "unsized" not in self.path:
                self.send_header("Content-Length", str(len(BODY)))
            self.end_headers()
            self.wfile.write(BODY[:-5] if "cut" in self.path else BODY)

        def log_message(self, *arguments):
            pass

    served = []
    monkeypatch.setattr("googlematrix.data.downloads._SECONDS_BEFORE_RETRIES", (0, 0, 0))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Handler) as running:
        threading.Thread(target=running.serve_forever, args=(0.01,)).start()
        yield f"http://127.0.0.1:{running.server_port}", served
        running.shutdown()


def test_a_download_is_checked_and_kept(server, write):
    address, served = server
    data.register(
        write(f'[mine]\npaths = "{address}/links.gz"\nsha256 = "{DIGEST}"\ncitation = "Us"')
    )
    assert not data.describe("mine").is_here
    assert data.load("mine").link_count == data.load("mine").link_count == 2
    assert (served, data.load("mine").provenance["citation"]) == (["/links.gz"], "Us")


def test_a_download_outlasts_a_busy_server_and_has_the_usual_permissions(server, write):
    address, served = server
    declaration = write(f'[mine]\npaths = "{address}/busy.gz"')
    data.register(declaration)
    (path,) = data.describe("mine").fetch()
    assert (path.read_bytes(), len(served)) == (BODY, 3)
    assert path.stat().st_mode == declaration.stat().st_mode


@pytest.mark.parametrize(
    ("name", "cause", "tries"),
    [("missing", "HTTP 404 Not Found", 1), ("down", "HTTP 503", 4), ("cut", "broke off", 4)],
)
def test_only_passing_faults_are_retried_and_each_is_named(server, write, name, cause, tries):
    address, served = server
    data.register(write(f'[mine]\npaths = "{address}/{name}.gz"'))
    with pytest.raises(InputError, match=cause):
        data.load("mine")
    assert len(served) == tries


@pytest.mark.parametrize(
    ("name", "digest"), [("cut", ""), ("cut-unsized", ""), ("whole", "0" * 64), ("missing", "")]
)
def test_a_failed_download_leaves_nothing_and_says_where_the_file_goes(server, write, name, digest):
    address = f"{server[0]}/{name}.gz"
    data.register(write(f'[mine]\npaths = "{address}"\nsha256 = "{digest}"'))
    with pytest.raises(InputError, match=f"put it at {download_path(address)}"):
        data.load("mine")
    assert not any(path.is_file() for path in cache_folder().rglob("*"))
    if not digest:
        download_path(address).write_bytes(BODY)
        assert data.load("mine").link_count == 2
