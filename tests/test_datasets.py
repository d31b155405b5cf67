import gzip
import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from reference import links_of

from googlematrix import data
from googlematrix.core import InputError
from googlematrix.data import kept as keeping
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


def test_a_kept_network_is_never_stale(write, monkeypatch):
    monkeypatch.setattr(keeping, "_SMALLEST_TO_KEEP", 0)
    write("a b 2\n", "links.txt")
    data.register(write('[mine]\npaths = "links.txt"', "mine.toml"))
    assert links_of(data.load("mine")) == {("a", "b"): 2}
    (kept,) = cache_folder().rglob("*.npz")
    stamp = kept.stat().st_mtime_ns
    assert links_of(data.load("mine")) == {("a", "b"): 2}
    assert kept.stat().st_mtime_ns == stamp
    kept.write_bytes(b"damaged")
    assert links_of(data.load("mine")) == {("a", "b"): 2}
    write("a b 3\n", "links.txt")
    assert links_of(data.load("mine")) == {("a", "b"): 3}
    write('[mine]\npaths = "links.txt"\noptions.weight = false', "mine.toml")
    assert links_of(data.load("mine")) == {("a", "b"): 1}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[mine", "not TOML"),
        ('[mine]\npath = "x"', "no key 'path'"),
        ('[mine]\npaths = "x"\nbuilder = "rna"', "builder must be"),
        ('[mine]\npaths = "x"\noptions.colour = 1', "no option 'colour'"),
        ('[mine]\npaths = "input.txt"\nsha256 = "00"', "not the declared"),
        ('[human-x]\npaths = "x"', "bundled dataset's name"),
    ],
)
def test_bad_declarations(write, text, message):
    with pytest.raises(InputError, match=message):
        data.register(write(text))
        data.load("mine")


def test_the_encode_hashes_fit_the_loci(real_data):
    whole = gzip.decompress((real_data / "dna/encode/human.fa.gz").read_bytes())
    cut = whole.index(b">human|ENm002")
    assert data.describe("encode-human").sha256 == tuple(
        hashlib.sha256(p).hexdigest() for p in (whole[:cut], whole[cut:])
    )
