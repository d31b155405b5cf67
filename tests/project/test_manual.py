import doctest
import re
import shlex

import pytest
from helpers.checkout import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_in_the_manual(page, tmp_path, monkeypatch, command):
    """Python sessions are doctests; in `console` blocks, each command must print what follows."""
    monkeypatch.chdir(tmp_path)
    text, names = page.read_text(), {}
    for language, block in re.findall(r"(?ms)^```(pycon|console)\n(.*?)^```", text):
        if language == "pycon":
            test = doctest.DocTestParser().get_doctest(block, {}, page.name, str(page), 0)
            test.globs = names
            runner = doctest.DocTestRunner(
                optionflags=doctest.NORMALIZE_WHITESPACE | doctest.ELLIPSIS
            )
            assert runner.run(test, clear_globs=False).failed == 0
            continue
        for line, expected in re.findall(r"(?m)^\$ (.*)\n((?:[^$].*\n)*)", block):
            status, out, err = command(*shlex.split(line)[1:])
            assert status == 0, err
            assert doctest.OutputChecker().check_output(expected or "...", out, doctest.ELLIPSIS), (
                out
            )
    for target in re.findall(r"\]\((?!https?:)([^)#]+)", text):
        assert (page.parent / target).exists()
