"""What a folder holds, to show that a refusal changed nothing."""


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
