"""A report's figures can be changed, written for print, and seen in a notebook."""

import html
import re

import pytest

from googlematrix.core import InputError
from googlematrix.report import Report
from googlematrix.studies.outputs import OUTPUTS, check_study_folder


@pytest.fixture
def report():
    made = Report('<b>"A title"</b>')
    with made.figure("line", "A line.", size=(2, 2)) as ax:
        ax.plot([1, 2])
    return made


@pytest.mark.parametrize(("format", "mark"), [("png", b"PNG"), ("pdf", b"%PDF"), ("svg", b"<svg")])
def test_figures_are_written_in_one_format_and_the_page_holds_its_own(
    report, tmp_path, format, mark
):
    report.write(tmp_path)
    page = report.write(tmp_path, figures=format).read_text()
    [file] = tmp_path.glob("line.*")
    assert (file.name, mark in file.read_bytes()[:400]) == (f"line.{format}", True)
    assert re.findall(r'src="([^,]*)', page) == ["data:image/png;base64"]
    assert file.name in page


def test_a_changed_figure_is_written_as_changed(report, tmp_path):
    report.figures["line"].axes[0].set_title("My own title")
    report.write(tmp_path, figures="svg")
    assert "My own title" in (tmp_path / "line.svg").read_text()


def test_an_unknown_format_and_a_repeated_name_are_refused(report, tmp_path):
    with pytest.raises(InputError, match="jpg"):
        report.write(tmp_path, figures="jpg")
    with pytest.raises(InputError, match="new file name"), report.figure("line", ""):
        pass


def test_the_check_of_a_folder_knows_the_suffix(tmp_path):
    name = next(name for name in OUTPUTS["opinion"] if name.endswith(".png"))
    (tmp_path / name).with_suffix(".pdf").write_text("mine")
    check_study_folder("opinion", tmp_path)
    with pytest.raises(InputError, match=r"\.pdf"):
        check_study_folder("opinion", tmp_path, "pdf")


def test_a_notebook_gets_the_page_inside_a_frame(report):
    shown = report._repr_html_()
    assert re.findall(r"<(/?\w+)", shown) == ["iframe", "/iframe"]
    page = html.unescape(re.search(r'srcdoc="([^"]*)"', shown)[1])
    assert "<h1>&lt;b&gt;" in page
    assert "data:image/png" in page
