"""The table of a comparison's pairs, for so many rankings that a loop over pairs would be slow."""

from functools import cached_property

import numpy as np
import pandas as pd

from .comparison import Comparison

MOST_FOR_KENDALL = 100  # τ takes a sort for each pair, and these have about 5,000 pairs.


class ManyPairs(Comparison):
    """A `Comparison` that works on whole matrices. Past `MOST_FOR_KENDALL` rankings, τ is NaN."""

    @cached_property
    def _products(self) -> np.ndarray:
        """Products of the ranks' distances from the middle, which are halves and add up exactly."""
        centred = self.ranks.to_numpy() - (len(self.ranks) + 1) / 2
        return centred.T @ centred

    @cached_property
    def sigma(self) -> pd.DataFrame:
        squares = self._products.diagonal()
        sums = squares[:, None] + squares - 2 * self._products
        return self._labelled(np.sqrt(sums.clip(min=0) / len(self.ranks)))

    @cached_property
    def zeta(self) -> pd.DataFrame:
        return self.sigma / np.sqrt((len(self.ranks) ** 2 - 1) / 6)

    @cached_property
    def spearman(self) -> pd.DataFrame:
        squares = self._products.diagonal()
        with np.errstate(invalid="ignore"):  # All the nodes of a ranking may tie.
            return self._labelled(self._products / np.sqrt(np.outer(squares, squares)))

    @cached_property
    def kendall(self) -> pd.DataFrame:
        if self.ranks.shape[1] > MOST_FOR_KENDALL:
            return self._labelled(np.full_like(self._products, np.nan))
        return super().kendall

    @cached_property
    def overlap(self) -> pd.DataFrame:
        first_places = self.ranks.rank(method="min").to_numpy()
        tie_sizes = 2 * (self.ranks.to_numpy() - first_places) + 1
        shares = np.clip((self.top + 1 - first_places) / tie_sizes, 0, 1)
        # Only a ranking's own leading nodes can be common to it and another.
        common = [np.minimum(shares[own > 0], own[own > 0, None]).sum(axis=0) for own in shares.T]
        return self._labelled(np.array(common) / self.top)

    def _labelled(self, table: np.ndarray) -> pd.DataFrame:
        return pd.DataFrame(table, index=self.ranks.columns, columns=self.ranks.columns)
