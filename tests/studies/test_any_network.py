import pytest

from googlematrix.studies import network, opinion, topology


@pytest.mark.parametrize(
    "text", ["1\n0\n", "3\n0\n", 'from,to\n<script>,$x^$\n$x^$,=1+1\n=1+1,"a,(b)"\n"a,(b)",$x^$\n']
)
@pytest.mark.parametrize("study", [network, opinion, topology], ids=lambda study: study.__name__)
def test_studies_of_trivial_and_hostile_files(write, tmp_path, study, text):
    paths = [write(text, "$y^$.txt")]
    for inputs in (paths, paths * 2) if study is network else (paths,):
        page = study.run(inputs).write(tmp_path / "out").read_text()
        assert "<img" in page
        assert "<script>" not in page
