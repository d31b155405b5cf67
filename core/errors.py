"""The errors that googlematrix raises on purpose."""


class InputError(ValueError):
    """A file, graph or argument cannot be used. The message names the place and the cause."""


class ConvergenceError(RuntimeError):
    """A solver could not reach the accuracy that was asked of it."""
