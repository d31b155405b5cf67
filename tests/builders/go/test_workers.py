import zipfile

import pytest

from googlematrix.builders import go
from googlematrix.builders.go import workers


def test_helper_processes_parse_the_same_games(tmp_path, monkeypatch):
    with zipfile.ZipFile(path := tmp_path / "games.zip", "w") as archive:
        for number in range(60):
            moves = f";B[{chr(97 + number % 19)}a];W[dd]" + ";B[dd]" * (number == 33)
            archive.writestr(f"{number}.sgf", f"(;PB[player {number}]{moves})")
    with pytest.warns(UserWarning, match="1 of 60"):
        alone = go.read_games(path)
    calls, in_processes = [], workers._in_processes
    monkeypatch.setattr(workers, "_in_processes", lambda *a: calls.append(1) or in_processes(*a))
    monkeypatch.setattr(workers, "_BATCH_BYTES", 100)
    monkeypatch.setattr("googlematrix.builders.go.reading.thread_count", lambda _: 2)
    with pytest.warns(UserWarning, match="1 of 60"):
        helped = go.read_games(path)
    assert calls
    assert helped.facts.equals(alone.facts)
    assert (helped.actions.tolist(), helped.skipped) == (alone.actions.tolist(), alone.skipped)
