import gzip
import hashlib

import pytest
from helpers.reference import links_of

from googlematrix import data
from googlematrix.core import InputError
from googlematrix.data.downloads import cache_folder


def test_a_kept_network_is_never_stale(write, monkeypatch):
    monkeypatch.setattr("googlematrix.data.kept._SMALLEST_TO_KEEP", 0)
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
    ],
)
@pytest.mark.filterwarnings("ignore:a dataset is left out")
def test_bad_declarations(write, text, message):
    with pytest.raises(InputError, match=message):
        data.register(write(text))
        data.load("mine")


def test_a_bad_entry_blocks_only_itself(write, monkeypatch):
    write("a b\n", "links.txt")
    path = write('[bad]\npath = "x"\n[human-x]\npaths = "x"\n[good]\npaths = "links.txt"')
    monkeypatch.setenv("GOOGLEMATRIX_DATASETS", str(path))
    assert data.network("good").link_count == 1
    assert data.describe("varshney-2011").is_here
    with pytest.raises(InputError, match="no key 'path'"):
        data.network("bad")
    with pytest.raises(InputError, match="bundled dataset's name"):
        data.load("human-x")
    with pytest.warns(UserWarning, match="left out"):
        assert data.register(path) == ["good"]
    with pytest.warns(UserWarning, match="left out"):
        assert {"good", "bad"} & set(data.names()) == {"good"}


def test_a_broken_file_blocks_no_other(write, monkeypatch):
    monkeypatch.setenv("GOOGLEMATRIX_DATASETS", str(write("[mine")))
    with pytest.warns(UserWarning, match="not TOML"):
        assert data.describe("varshney-2011").is_here


def test_the_encode_hashes_fit_the_loci(real_data):
    whole = gzip.decompress((real_data / "dna/encode/human.fa.gz").read_bytes())
    cut = whole.index(b">human|ENm002")
    assert data.describe("encode-human").sha256 == tuple(
        hashlib.sha256(p).hexdigest() for p in (whole[:cut], whole[cut:])
    )
