"""The tutorial runs from its first cell to a figure for print."""

import nbformat
from helpers.checkout import ROOT
from nbclient import NotebookClient


def test_the_tutorial_runs_and_shows_tables_and_pictures(tmp_path, monkeypatch):
    for setting in ("IPYTHONDIR", "JUPYTER_RUNTIME_DIR"):
        monkeypatch.setenv(setting, str(tmp_path / "settings"))
    notebook = nbformat.read(ROOT / "examples" / "tutorial.ipynb", as_version=4)
    nbformat.validate(notebook)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert not any(cell.outputs for cell in cells), "clear the outputs before you commit"

    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()

    outputs = [output for cell in cells for output in cell.outputs]
    # A display that fails does not stop the notebook, but leaves an error among the outputs.
    assert [output for output in outputs if output.output_type == "error"] == []
    shown = "".join(output.get("data", {}).get("text/html", "") for output in outputs)
    for element in ("<table", "<svg", "<iframe"):
        assert element in shown
    figure = (tmp_path / "tutorial" / "report" / "plane.pdf").read_bytes()
    assert figure.startswith(b"%PDF")
    assert b"/Type3" not in figure
