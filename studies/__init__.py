"""One module a study. Each has `run(inputs, ...)`, which returns a `Report` to write."""
