import pytest

from googlematrix import core
from googlematrix.report import plot_spectrum
from googlematrix.report.plots.style import new_figure

GRAPH = core.erdos_renyi(60, 600)


def drawn(spectra, **options):
    return plot_spectrum(spectra, ax=new_figure((1, 1), (4, 4))[1], **options)


def test_only_what_was_not_computed_is_shaded():
    part = core.spectrum(GRAPH, 8)
    for ax in (drawn(part), drawn({"G": part.values}, nodes=60)):
        assert ax.patches[0].radius == pytest.approx(abs(part.values[-1]))
    assert not drawn(core.spectrum(GRAPH)).patches
    assert not drawn(core.spectrum(GRAPH, 3, near=0.1)).patches


def test_the_view_holds_the_values_and_the_null_but_not_the_legend():
    found = core.spectrum(GRAPH)
    assert abs(found.values[1]) < drawn(found).get_xlim()[1] < 0.5
    assert drawn(found, zoom=False).get_xlim()[1] > 1
    ax = drawn(found, null=0.6)
    assert ax.get_xlim()[1] > 0.6
    assert "out of view" in ax.get_xlabel()
    ax.figure.draw_without_rendering()
    assert not ax.get_legend().get_window_extent().overlaps(ax.get_window_extent())
