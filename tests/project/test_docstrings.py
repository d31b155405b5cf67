"""Every public name has a full NumPy-style docstring, and every example runs."""

import dataclasses
import doctest
import inspect
import re
from collections import ChainMap
from functools import cached_property
from importlib import import_module

import pytest
from helpers.checkout import SOURCES, module_name

from googlematrix.cli.commands.study import STUDIES

PACKAGES = ["core", "builders", "builders.connectome", "builders.dna", "builders.go"]
PACKAGES += ["data", "report"]
STUDY_RUNS = {
    f"studies.{name}.run": import_module(f"googlematrix.studies.{name}").run for name in STUDIES
}


def exported_names(module):
    if hasattr(module, "__all__"):
        return module.__all__
    return [
        name
        for name, value in vars(module).items()
        if not name.startswith("_") and getattr(value, "__module__", "") == module.__name__
    ]


def public_objects():
    """The exported functions and classes, and our own classes that those functions return."""
    found = dict(STUDY_RUNS)
    for package in PACKAGES:
        module = import_module(f"googlematrix.{package}")
        found |= {f"{package}.{name}": getattr(module, name) for name in exported_names(module)}
    for function in list(filter(inspect.isroutine, found.values())):
        result = inspect.signature(function).return_annotation
        is_ours = inspect.isclass(result) and result.__module__.startswith("googlematrix")
        if is_ours and result not in found.values():
            found[result.__name__] = result
    return found


def public_members(classes):
    for class_name, owner in classes.items():
        ours = [base for base in owner.__mro__ if base.__module__.startswith("googlematrix")]
        for name, member in ChainMap(*map(vars, ours)).items():
            if name.startswith("_"):
                continue
            if isinstance(member, property | cached_property) or inspect.isroutine(member):
                yield f"{class_name}.{name}", getattr(owner, name)


PUBLIC = public_objects()
FUNCTIONS = {name: value for name, value in PUBLIC.items() if inspect.isroutine(value)}
CLASSES = {name: value for name, value in PUBLIC.items() if inspect.isclass(value)}
MEMBERS = dict(public_members(CLASSES))


def sections_of(documented):
    """The text under each heading. The text above the first is under "Summary"."""
    text = inspect.cleandoc(documented.__doc__ or "")
    pieces = ["Summary", *re.split(r"(?m)^(\w[\w ]*)\n-{3,}$", text)]
    return {
        heading: body.strip("\n") for heading, body in zip(pieces[::2], pieces[1::2], strict=True)
    }


def listed_names(section):
    """The names on a section's unindented lines, each of which needs indented text below it."""
    names = set()
    for line, description in re.findall(r"(?m)^(\S.*)(\n +\S)?", section):
        assert description, f"{line!r} has no description"
        names |= {name.lstrip("*") for name in line.split(", ")}
    return names


def parameters_of(function):
    return set(inspect.signature(function).parameters) - {"self", "cls"}


def check_parameters_and_result(function, sections):
    assert listed_names(sections.get("Parameters", "")) == parameters_of(function)
    if inspect.signature(function).return_annotation not in (None, "None"):
        assert sections.get("Returns") or sections.get("Yields"), "Returns is missing"


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_public_function_is_documented_in_full(name):
    function = FUNCTIONS[name]
    sections = sections_of(function)
    assert sections["Summary"]
    check_parameters_and_result(function, sections)
    assert ">>> " in sections.get("Examples", "")
    # Errors that come from a function which this one calls cannot be seen from here.
    if re.search(r"(?m)^ +raise |\bcheck_\w+\(", inspect.getsource(function)):
        assert sections.get("Raises"), "Raises is missing"


@pytest.mark.parametrize("name", CLASSES)
def test_a_public_class_is_documented_in_full(name):
    owner = CLASSES[name]
    sections = sections_of(owner)
    assert sections["Summary"]
    assert ">>> " in sections.get("Examples", "")
    if dataclasses.is_dataclass(owner):
        fields = {field.name for field in dataclasses.fields(owner)}
    else:
        fields = set(re.findall(r"self\.(\w+)(?::.*)? = ", inspect.getsource(owner)))
        fields |= set(inspect.get_annotations(owner))
    fields = {field for field in fields if not field.startswith("_")}
    listed = listed_names(sections.get("Attributes", ""))
    assert fields <= listed <= fields | set(dir(owner))
    if "Parameters" in sections:
        assert listed_names(sections["Parameters"]) == parameters_of(owner)


@pytest.mark.parametrize("name", MEMBERS)
def test_a_public_method_or_property_is_documented(name):
    member = MEMBERS[name]
    sections = sections_of(member)
    assert sections["Summary"]
    if callable(member) and parameters_of(member):
        check_parameters_and_result(member, sections)


@pytest.mark.parametrize(
    "name", [module_name(path) for path in SOURCES if ">>> " in path.read_text()]
)
def test_docstring_examples(name, tmp_path, monkeypatch):
    examples = [test for test in doctest.DocTestFinder().find(import_module(name)) if test.examples]
    assert examples
    runner = doctest.DocTestRunner()
    for test in examples:
        if any(example.options.get(doctest.SKIP) for example in test.examples):
            assert re.fullmatch(r"googlematrix\.studies\..*\.run", test.name), (
                "only a study may skip"
            )
        empty_folder = tmp_path / test.name
        empty_folder.mkdir()
        monkeypatch.chdir(empty_folder)
        monkeypatch.setattr("googlematrix.data.datasets._registered", [])
        runner.run(test)
    assert runner.failures == 0
