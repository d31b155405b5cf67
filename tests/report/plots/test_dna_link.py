from googlematrix.report.plots.dna_link import plot_dna_link
from googlematrix.report.plots.style import new_figure


def test_the_arrow_runs_from_a_word_to_the_next_without_overlap():
    ax = plot_dna_link("CTGATTACAG", 2, 3, ax=new_figure((1, 1), (6, 2))[1])
    (arrow,) = [each for each in ax.texts if getattr(each, "arrow_patch", None)]
    assert (arrow.anncoords.get_text(), arrow.xycoords.get_text()) == ("GAT", "TAC")
