"""A paper's claims, each set against what was computed, by a stated rule."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from decimal import Decimal
from typing import Any, Literal, Self

import pandas as pd

from ..core.wording import counted

Verdict = Literal["reproduced", "differs", "needs data"]

_NO_EVIDENCE = "so it is no evidence"
_ONLY_RECONSTRUCTED = "checked only on reconstructed graphs"
_LIKE_ITS_CONTROL = "no evidence (the control passes too)"
_STANDINGS = ("reproduced", _ONLY_RECONSTRUCTED, _LIKE_ITS_CONTROL, "differs", "needs data")
# How a standing reads after a count, where its name would not do: for one claim, and for more.
_AFTER_A_COUNT = {
    _LIKE_ITS_CONTROL: (f"gives {_LIKE_ITS_CONTROL}", f"give {_LIKE_ITS_CONTROL}"),
    "differs": ("differs", "differ"),
    "needs data": ("needs data", "need data"),
}


@dataclass(frozen=True)
class Claim:
    """A paper's claim beside what was computed: one row of `claims.csv`.

    Attributes
    ----------
    claim
        What the paper says.
    published, computed
        The paper's value and ours, as text.
    verdict
        `"reproduced"`, `"differs"` or `"needs data"`.
    rule
        The rule that gave the verdict.
    control
        What the same rule gave on an input that should fail it.
    reconstructed
        Whether it was checked only on a graph that was reconstructed from the same text.

    Examples
    --------
    >>> Claim.rounded("The mean length", "0.27", 0.2712).verdict
    'reproduced'
    """

    claim: str
    published: str
    computed: str
    verdict: Verdict
    rule: str
    control: str = ""
    reconstructed: bool = False

    @property
    def standing(self) -> str:
        """How a tally counts the claim: by its verdict, unless that would flatter it.

        A rule that holds is no evidence if it holds for its control too. It is weak evidence on a
        graph that was reconstructed from the same text.
        """
        if self.verdict != "reproduced":
            return self.verdict
        if _NO_EVIDENCE in self.control:
            return _LIKE_ITS_CONTROL
        return _ONLY_RECONSTRUCTED if self.reconstructed else self.verdict

    def controlled(self, by: str, outcome: "Claim | bool") -> Self:
        """Record what the claim's rule gives on an input that should fail it.

        Parameters
        ----------
        by
            That input, in words, such as `"the links rewired at random"`.
        outcome
            The same claim judged on that input, or whether the rule held there.

        Returns
        -------
        Claim
            A copy with its `control`. The verdict is unchanged.
        """
        holds = outcome.verdict == "reproduced" if isinstance(outcome, Claim) else bool(outcome)
        value = f" ({outcome.computed})" if isinstance(outcome, Claim) else ""
        if holds:
            return replace(self, control=f"also holds for {by}{value}, {_NO_EVIDENCE}")
        return replace(self, control=f"fails, as it should, for {by}{value}")

    @classmethod
    def judged(
        cls, claim: str, published: object, computed: object, holds: bool, rule: str
    ) -> Self:
        """Judge a claim by a rule of your own.

        Parameters
        ----------
        claim
            What the paper says.
        published, computed
            The paper's value and ours.
        holds
            The outcome of the rule.
        rule
            The rule, in words.

        Returns
        -------
        Claim
            It is reproduced if the rule holds, and differs otherwise.
        """
        return cls(claim, str(published), str(computed), "reproduced" if holds else "differs", rule)

    @classmethod
    def equal(cls, claim: str, published: Any, computed: Any) -> Self:
        """Judge a claim by whether two values are equal.

        Parameters
        ----------
        claim
            What the paper says.
        published, computed
            The paper's value and ours. Arrays are compared as lists.

        Returns
        -------
        Claim
            It is reproduced if the two are equal, and differs otherwise.
        """
        if hasattr(published, "tolist"):
            published = published.tolist()
        if hasattr(computed, "tolist"):
            computed = computed.tolist()
        return cls.judged(claim, published, computed, published == computed, "the two are equal")

    @classmethod
    def rounded(cls, claim: str, published: str | float, computed: float) -> Self:
        """Judge a claim by whether the computed value rounds to the published digits.

        Parameters
        ----------
        claim
            What the paper says.
        published
            The paper's value. Give it as text, such as `"0.2740"`, to keep its last zeros.
        computed
            Our value. It is shown with two more digits.

        Returns
        -------
        Claim
            It is reproduced if the two differ by at most half a unit of the last published digit.
        """
        places = -int(Decimal(str(published)).as_tuple().exponent)
        holds = abs(computed - float(published)) <= 0.5 * 10.0**-places
        rule = "the computed value rounds to the published digits"
        return cls.judged(claim, published, f"{computed:.{max(places + 2, 0)}f}", holds, rule)

    @classmethod
    def untested(cls, claim: str, published: object, needs: str) -> Self:
        """Record a claim that cannot be tested with the data at hand.

        Parameters
        ----------
        claim
            What the paper says.
        published
            The paper's value.
        needs
            The data that a test would need.

        Returns
        -------
        Claim
            Its verdict is `"needs data"`.
        """
        return cls(claim, str(published), "", "needs data", f"needs {needs}")


def tally(claims: Sequence[Claim]) -> str:
    """Count the claims by their standing, from the best to the untested."""
    counts = Counter(claim.standing for claim in claims)
    parts = []
    for standing in _STANDINGS:
        if count := counts[standing]:
            singular, plural = _AFTER_A_COUNT.get(standing, (standing, standing))
            parts.append(f"{count} {singular if count == 1 else plural}")
    return f"{counted(len(claims), 'claim')}: {', '.join(parts)}" if claims else ""


def claims_table(claims: Sequence[Claim]) -> pd.DataFrame:
    """The content of `claims.csv`."""
    rows = [asdict(claim) | {"standing": claim.standing} for claim in claims]
    return pd.DataFrame(rows).drop(columns="reconstructed")
