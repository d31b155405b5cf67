"""The errors that googlematrix raises on purpose."""


class InputError(ValueError):
    """A file, graph or argument cannot be used. The message names the place and the cause.

    Examples
    --------
    >>> from googlematrix.core import Graph
    >>> try:
    ...     Graph.from_edges(["a"], ["b"], [-1])
    ... except InputError as error:
    ...     print(error)
    the link 'a' → 'b' has weight -1.0; weights must be finite and not negative
    """


class ConvergenceError(RuntimeError):
    """A solver could not reach the accuracy that was asked of it.

    No result is returned in that case, so a result that you do get has converged.

    Examples
    --------
    >>> from googlematrix.core import Graph, pagerank
    >>> graph = Graph.from_edges(["a", "b"], ["b", "a"])
    >>> try:
    ...     ranking = pagerank(graph, tol=1e-12)
    ... except ConvergenceError:
    ...     ranking = pagerank(graph, tol=1e-8)
    >>> ranking.scores.round(3).tolist()
    [0.5, 0.5]
    """
