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


@pytest.mark.parametrize(
    ("point", "nearest"), [("-0.9", -1), ("0.5+0.8j", 1j), ("0.5 - 0.8i", -1j)]
)
def test_near(command, write, point, nearest):
    path = write("a b\nb c\nc d\nd a\n")
    status, out, _ = command("spectrum", path, "-k", 1, "--near", point, "--format", "csv")
    row = pd.read_csv(io.StringIO(out)).iloc[0]
    assert (status, complex(row["real"], row["imag"])) == (0, pytest.approx(nearest))


def test_near_needs_a_number(command, write):
    status, _, err = command("spectrum", write("a b\nb c\nc a\n"), "--near", "one")
    assert status != 0
    assert "takes a number" in err
