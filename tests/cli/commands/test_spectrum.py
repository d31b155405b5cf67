import io

import pandas as pd
import pytest


def test_spectrum(command, write, tmp_path):
    path, plot = write("a b\nb c\nc a\n"), tmp_path / "disc.svg"
    status, out, err = command("spectrum", path, "-k", 2, "--format", "csv", "--plot", plot)
    values = pd.read_csv(io.StringIO(out))
    assert (status, values["real"].tolist()) == (0, pytest.approx([1, -0.5]))
    assert values["participation"].tolist() == pytest.approx([3, 3])
    assert "1 closed class" in err
    assert "<svg" in plot.read_text()
