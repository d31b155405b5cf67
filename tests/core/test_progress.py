import io

import pytest

from googlematrix.core import erdos_renyi, pagerank, progress


class Screen(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize(
    ("stream", "delay", "shown"), [(Screen, 0, True), (Screen, 1e9, False), (io.StringIO, 0, False)]
)
def test_only_a_long_solve_on_a_terminal_shows_progress(monkeypatch, stream, delay, shown):
    monkeypatch.setattr(progress, "SECONDS_BEFORE_SHOWING", delay)
    monkeypatch.setattr("sys.stderr", written := stream())
    pagerank(erdos_renyi(100, 500))
    assert ("Solving" in written.getvalue()) == shown
