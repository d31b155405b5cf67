"""Seeded synthetic graphs for the benchmarks, as SciPy matrices (row -> column)."""

import numpy as np
from scipy.sparse import csr_array

# Graph500 puts a link in the four quadrants with the chances 0.57, 0.19, 0.19 and 0.05.
QUADRANT_BOUNDARIES = [0.57, 0.76, 0.95]

CLOSED_SITES = 0.1
DANGLING_PAGES = 0.12
LINKS_INSIDE_A_SITE = 0.85

# Some draws repeat a link, so this many are made for each link that is wanted.
RMAT_DRAWS_PER_LINK = 1.03
WEB_DRAWS_PER_LINK = 1.22


def _matrix(size: int, sources: np.ndarray, targets: np.ndarray) -> csr_array:
    """The matrix of these links, in which repeated ones add up."""
    places = (sources.astype(np.int32), targets.astype(np.int32))
    return csr_array((np.ones(len(sources)), places), shape=(size, size))


def rmat(scale: int = 20, links: int = 10_000_000, seed: int = 1) -> csr_array:
    """Graph500's R-MAT, unweighted, with its nodes shuffled."""
    rng = np.random.default_rng(seed)
    drawn = int(links * RMAT_DRAWS_PER_LINK)
    sources, targets = np.zeros((2, drawn), np.int32)
    for _ in range(scale):
        quadrant = np.searchsorted(QUADRANT_BOUNDARIES, rng.random(drawn)).astype(np.int32)
        sources = 2 * sources + quadrant // 2
        targets = 2 * targets + quadrant % 2
    shuffled = rng.permutation(1 << scale)
    matrix = _matrix(1 << scale, shuffled[sources], shuffled[targets])
    matrix.data[:] = 1
    return matrix


def web_like(size: int = 1_000_000, links: int = 7_000_000, seed: int = 2) -> csr_array:
    """Sites of heavy-tailed size that mostly link inside; a tenth closed; 12% dangling pages."""
    rng = np.random.default_rng(seed)
    site_sizes = np.minimum(5 * (1 + rng.pareto(1.1, size)), size / 50).astype(int)
    ends = np.cumsum(site_sizes)
    ends = np.append(ends[ends < size], size)
    starts = np.append(0, ends[:-1])
    site = np.repeat(np.arange(len(ends)), ends - starts)

    closed = (rng.random(len(ends)) < CLOSED_SITES)[site]
    dangling = ~closed & (rng.random(size) < DANGLING_PAGES / (1 - closed.mean()))
    linking = np.flatnonzero(~dangling)

    activity = rng.lognormal(0, 0.9, len(linking))
    extra_links = rng.multinomial(
        int(links * WEB_DRAWS_PER_LINK) - len(linking), activity / activity.sum()
    )
    sources = np.repeat(linking, 1 + extra_links)

    inside = closed[sources] | (rng.random(len(sources)) < LINKS_INSIDE_A_SITE)
    reached = site[np.where(inside, sources, rng.integers(size, size=len(sources)))]
    pages = (ends - starts)[reached] * rng.random(len(sources)) ** 2  # front pages are popular
    matrix = _matrix(size, sources, starts[reached] + pages.astype(int))
    matrix.data[:] = 1
    return matrix


def crawl_like(size: int = 325_000, seed: int = 4) -> csr_array:
    """A stand-in for a real crawl: each site is a tree of pages with a menu, and few links out."""
    rng = np.random.default_rng(seed)
    ends = np.cumsum(np.minimum(10 * (1 + rng.pareto(0.9, size)), size / 20).astype(int))
    ends = np.append(ends[ends < size], size)
    lengths = np.diff(ends, prepend=0)
    home = np.repeat(ends - lengths, lengths)
    pages = np.arange(size)
    parents = home + ((pages - home) * rng.random(size) ** 2).astype(int)
    linking = pages[rng.random(size) > 2 * DANGLING_PAGES]
    menu_sizes = np.repeat(np.minimum(rng.integers(3, 21, len(ends)), lengths), lengths)[linking]
    with_menu = np.repeat(linking, menu_sizes)
    items = np.arange(len(with_menu)) - np.repeat(np.cumsum(menu_sizes) - menu_sizes, menu_sizes)
    outward = rng.choice(linking, size // 100)
    sources = np.concatenate([parents, with_menu, outward])
    targets = np.concatenate([pages, home[with_menu] + items, rng.choice(home, len(outward))])
    matrix = _matrix(size, sources, targets)
    matrix.data[:] = 1
    return matrix


def go_like(size: int = 194_000, moves: int = 15_000_000, seed: int = 3) -> csr_array:
    """The shape of Go network III: heavy-tailed counts, half of the nodes without links."""
    rng = np.random.default_rng(seed)
    seen = size // 2
    frequency = (np.arange(seen) + 10.0) ** -1.13
    sources, targets = rng.choice(seen, (2, moves), p=frequency / frequency.sum())
    # A move mostly answers one of a few families, which gives the spectrum its outliers.
    families = 300
    follower = rng.permutation(families)
    follower = np.where(rng.random(families) < 0.5, np.arange(families), follower)
    answers = rng.random(moves) < rng.uniform(0.1, 0.8, families)[sources % families]
    answer = targets - targets % families + follower[sources % families]
    targets = np.where(answers, answer % seen, targets)
    shuffled = rng.permutation(size)
    return _matrix(size, shuffled[sources], shuffled[targets])
