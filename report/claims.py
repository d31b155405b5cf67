"""A paper's claims, each set against what was computed, by a stated rule."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Literal, Self

Verdict = Literal["reproduced", "differs", "needs data"]


@dataclass(frozen=True)
class Claim:
    """One row of `claims.csv`, and the rule that gave its verdict."""

    claim: str
    published: str
    computed: str
    verdict: Verdict
    rule: str

    @classmethod
    def judged(
        cls, claim: str, published: object, computed: object, holds: bool, rule: str
    ) -> Self:
        """A claim with a rule of your own; `holds` is that rule's outcome."""
        return cls(claim, str(published), str(computed), "reproduced" if holds else "differs", rule)

    @classmethod
    def equal(cls, claim: str, published: Any, computed: Any) -> Self:
        published, computed = (
            each.tolist() if hasattr(each, "tolist") else each for each in (published, computed)
        )
        return cls.judged(claim, published, computed, published == computed, "the two are equal")

    @classmethod
    def rounded(cls, claim: str, published: str | float, computed: float) -> Self:
        """To the last digit of `published`. Text, such as `"0.2740"`, keeps its last zeros."""
        places = -int(Decimal(str(published)).as_tuple().exponent)
        holds = abs(computed - float(published)) <= 0.5 * 10.0**-places
        rule = "the computed value rounds to the published digits"
        return cls.judged(claim, published, f"{computed:.{max(places + 2, 0)}f}", holds, rule)

    @classmethod
    def untested(cls, claim: str, published: object, needs: str) -> Self:
        return cls(claim, str(published), "", "needs data", f"needs {needs}")
