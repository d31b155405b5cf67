import numpy as np
import pandas as pd
import pytest

from googlematrix import core
from googlematrix.report import Report
from googlematrix.studies.sections.history import history_section
from googlematrix.studies.sections.movers import against_shuffled_steps

SIZE = 20


def noisy_history(seed, growth=0.0, steps=10):
    """Noisy copies of one network, in which the links into node 0 grow from step to step."""
    rng = np.random.default_rng(seed)
    networks = {}
    for step in range(steps):
        pull = np.linspace(1, 3, SIZE)
        pull[0] += growth * step
        networks[str(step)] = core.Graph.from_scipy(rng.poisson(5 * pull, (SIZE, SIZE)))
    return networks


def section(networks, **options):
    history_section(report := Report(""), networks, "the steps", 0.85, **options)
    return report


def test_noise_has_no_trend_and_growth_has():
    assert "no evidence" in section(noisy_history(0)).findings[0]
    planted = section(noisy_history(0, growth=0.25))
    assert planted.discoveries
    assert planted.findings[0].startswith("Yes: the rank of 0 ")


@pytest.mark.parametrize(("growth", "found"), [(0, False), (5, True)])
def test_control_histories_judge_the_largest_mover(growth, found):
    controls = (noisy_history(seed, steps=2) for seed in range(1, 20))
    assert bool(section(noisy_history(0, growth, 2), controls=controls).discoveries) == found


def test_a_change_no_larger_than_among_alike_steps_is_no_discovery():
    networks = noisy_history(0, growth=0.25)
    assert section(networks, alike=["0", "1"]).discoveries
    assert not section(networks, alike=list(networks)).discoveries


def test_no_control_at_all_is_refused():
    with pytest.raises(core.InputError, match="no history"):
        section(noisy_history(0, steps=2), controls=[])


def test_the_test_of_trends_allows_for_the_number_of_nodes():
    rng = np.random.default_rng(0)
    tables = (pd.DataFrame(rng.integers(1, 100, (40, 8))) for _ in range(100))
    assert sum(against_shuffled_steps(table, 0).p <= 0.05 for table in tables) <= 10
