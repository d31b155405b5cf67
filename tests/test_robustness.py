import contextlib
import functools
import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from googlematrix import core
from googlematrix.core import Graph, InputError
from googlematrix.studies import network, opinion, topology

GRAPHS = {
    "empty": Graph.from_edges([], []),
    "one node": Graph.from_edges([], [], nodes=["a"]),
    "one loop": Graph.from_edges(["a"], ["a"]),
    "no links": Graph.from_edges([], [], nodes=list("abc")),
}
FUNCTIONS = [
    *(
        getattr(core, name)
        for name in (
            "rank_table",
            "google_matrix",
            "spectrum",
            "structure",
            "link_lengths",
            "small_world",
            "clones",
            "common_ancestry",
            "degree_distribution",
            "element_distribution",
        )
    ),
    *(
        functools.partial(core.null_model, model=m)
        for m in ("rewired", "shuffled", "erdos_renyi", "preferential_attachment")
    ),
    lambda g: core.reduced_matrix(g, ["a"]).hidden_links(),
    lambda g: (
        c := core.coordinates(g.smoothed(), k="auto"),
        c.pca(3),
        c.close_pairs(),
        c.lengths(),
        c.nearest("a"),
    ),
    lambda g: (
        core.nearest(g, "a", exact=False),
        core.link_lengths(g, exact=False),
        core.influence(g, "a"),
    ),
    lambda g: core.rank_history({1: g, 2: g}).movers(),
    lambda g: core.OpinionModel(g).run(0.5),
    lambda g: core.decay(core.pagerank(g)),
]


@pytest.mark.parametrize("name", GRAPHS)
def test_trivial_graphs_give_an_answer_or_a_message(name):
    answers = []
    for function in FUNCTIONS:
        with contextlib.suppress(InputError):
            answers.append(repr(function(GRAPHS[name])))
    assert len(answers) == 0 if name == "empty" else len(answers) >= len(FUNCTIONS) - 3


@pytest.mark.parametrize(
    "text", ["1\n0\n", "3\n0\n", 'from,to\n<script>,$x^$\n$x^$,=1+1\n=1+1,"a,(b)"\n"a,(b)",$x^$\n']
)
@pytest.mark.parametrize("study", [network, opinion, topology], ids=lambda study: study.__name__)
def test_studies_of_trivial_and_hostile_files(write, tmp_path, study, text):
    paths = [write(text, "$y^$.txt")]
    for inputs in (paths, paths * 2) if study is network else (paths,):
        page = study.run(inputs).write(tmp_path / "out").read_text()
        assert "<img" in page
        assert "<script>" not in page


def test_fuzzing_with_bounds_checks(tmp_path):
    settings = os.environ | {"NUMBA_BOUNDSCHECK": "1", "NUMBA_CACHE_DIR": str(tmp_path)}
    done = subprocess.run(
        [sys.executable, Path(__file__).with_name("fuzz.py"), "150"], env=settings, timeout=300
    )
    assert done.returncode == 0


def test_an_interrupt_stops_a_build_and_leaves_nothing(tmp_path):
    run = [sys.executable, "-m", "googlematrix.cli", "build", "dna", "-", "-o", tmp_path / "n.npz"]
    default = functools.partial(signal.signal, signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen(
        run, stdin=subprocess.PIPE, stderr=subprocess.PIPE, bufsize=0, preexec_fn=default
    ) as process:
        with contextlib.suppress(BrokenPipeError):
            for piece in range(2000):
                process.stdin.write(b"ACGT" * 2**18)
                if piece == 40:
                    process.send_signal(signal.SIGINT)
        assert piece < 1999
        assert b"Traceback" not in process.stderr.read()
    assert (process.returncode, list(tmp_path.iterdir())) == (130, [])


def test_an_interrupt_does_not_wait_for_lapack(tmp_path):
    script = """
import os, signal, sys, threading, numpy
from googlematrix import builders, cli, core
builders.save_graph(core.erdos_renyi(1100, 9000), "n.npz")
signal.signal(signal.SIGINT, signal.default_int_handler)
def endless(matrix):
    if threading.current_thread() is threading.main_thread():
        os._exit(1)  # LAPACK would keep it from hearing the signal
    signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
    threading.Event().wait()
numpy.linalg.eig = endless
sys.argv[1:] = "spectrum n.npz --all -o out.csv".split()
cli.main()
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, timeout=120)
    assert (done.returncode, [path.name for path in tmp_path.iterdir()]) == (130, ["n.npz"])


def test_every_page_in_a_browser(command, tmp_path):
    if not (browser := shutil.which("chromium")):
        pytest.skip("chromium is not installed")
    from playwright.sync_api import sync_playwright

    assert command("study", "all", "--out", tmp_path)[0] == 0
    pages, problems = sorted(tmp_path.rglob("*.html")), []
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=browser).new_page()
        tab.on("console", lambda message: problems.append(message.text))
        tab.on("pageerror", problems.append)
        tab.on(
            "request",
            lambda request: (
                re.match("data:|file:.*html$", request.url) or problems.append(request.url)
            ),
        )
        for page in pages:
            tab.goto(page.as_uri())
            widths = tab.evaluate("[...document.images].map(image => image.naturalWidth)")
            assert all(widths)
            assert len(widths) == len(list(page.parent.glob("*.png")))
    assert (len(pages), problems) == (7, [])
    claims = [len(path.read_text().splitlines()) - 1 for path in tmp_path.glob("*/claims.csv")]
    assert (tmp_path / "index.html").read_text().count("<tr><td>") == sum(claims)
