def test_a_misspelt_dataset_is_suggested(command):
    assert "did you mean 'varshney-2011'" in command("rank", "varshney2011")[2]


def test_datasets_from_the_command_line(command, write):
    write("x,a,b\n", "links.csv")
    mine = write(
        '[mine]\npaths = "links.csv"\noptions = {source = 2, target = 3}\ndescription = "Ours"',
        "my.toml",
    )
    assert "Ours" in command("--datasets", mine, "datasets")[1]
    assert "builder: graph" in command("--datasets", mine, "datasets", "describe", "mine")[1]
    assert command("--datasets", mine, "datasets", "fetch", "mine")[1].endswith("links.csv\n")
    assert (
        command("--datasets", mine, "rank", "mine", "--format", "csv")[1]
        .splitlines()[1]
        .startswith("b,")
    )
