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
            self.send_response(404 if "missing" in self.path else 200)
            if "unsized" not in self.path:
                self.send_header("Content-Length", str(len(BODY)))
            self.end_headers()
            self.wfile.write(BODY[:-5] if "cut" in self.path else BODY)

        def log_message(self, *arguments):
            pass

    served = []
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
