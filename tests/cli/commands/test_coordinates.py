import pytest


@pytest.mark.parametrize(
    "arguments",
    [
        "",
        "--show lengths",
        "--nearest a",
        "--around a --show distances",
        "--model fixed --nearest a",
    ],
)
def test_the_command(command, write, arguments):
    status, out, _ = command("coordinates", write("a b\nb c\nc a\n"), "--k", 2, *arguments.split())
    assert status == 0
    assert len(out.splitlines()) == (3 if "nearest" in arguments else 4)


@pytest.mark.parametrize("option", ["--model fixed", "--norm 1"])
def test_the_command_refuses_what_it_cannot_estimate(command, write, option):
    arguments = f"--show lengths --estimate {option}".split()
    status, _, error = command("coordinates", write("a b\nb a\n"), *arguments)
    assert status != 0
    assert "cannot be estimated" in error
