import contextlib
import functools
import signal
import subprocess
import sys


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
