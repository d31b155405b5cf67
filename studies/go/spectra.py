"""The spectra of the Go networks, and the moves on which their eigenvectors sit."""

import numpy as np
import pandas as pd

from ...core import Graph, Spectrum, spectrum
from ...report import Claim, Report, plot_eigenvectors, plot_plaquettes, plot_spectrum

_EIGENVALUES, _SHOWN_VECTORS = 200, (7, 11, 18, 21)


def spectra_section(
    report: Report, graphs: dict[str, Graph], ranks: pd.DataFrame, main: str
) -> Spectrum:
    values, tops, found = {}, {}, None
    for name, graph in graphs.items():
        for symbol, each in (("G*", graph.reversed()), ("G", graph)):
            count = _EIGENVALUES if name != "III" or name == main else 40
            result = spectrum(each, count, vectors=name == main, max_products=20_000, partial=True)
            values[name, symbol] = result.values
            if name == main:
                tops |= {
                    (symbol, n): result.carriers(n - 1, 30).index
                    for n in _SHOWN_VECTORS
                    if n <= len(result.values)
                }
                found = result if symbol == "G" else None
            del result
    assert found is not None
    large = int((np.abs(found.values[1:]) > 0.5).sum())
    report.section(
        "Spectra",
        f"In network {main}, |λ₂| is {1 - found.gap:.3f}, and {large} eigenvalues besides"
        " 1 are larger than 0.5.",
    )
    with report.panels("spectra", "The leading eigenvalues at α = 1.", 3) as panels:
        for ax, name in zip(panels, graphs, strict=True):
            plot_spectrum(
                {symbol: values[name, symbol] for symbol in ("G", "G*")}, ax=ax
            ).set_title(f"{name}: the first {len(values[name, 'G'])}")
    with report.figure(
        "eigenvectors", f"The eigenvectors of network {main}, in PageRank order.", size=(7, 4.2)
    ) as ax:
        plot_eigenvectors(found, ranks["pagerank"], ax=ax)
    report.table("eigenvalues", found.table(), f"The eigenvalues of G in network {main}.", rows=5)
    report.add_claims(
        [
            Claim.judged(
                "There are eigenvalues of large modulus",
                "some",
                f"{large} above 0.5",
                large > 0,
                "one besides 1 is above 0.5",
            )
        ]
    )
    if tops:
        order = sorted(tops, key=lambda key: key[::-1])
        with report.panels(
            "eigenvector-moves",
            "The 30 moves on which each of the talk's four eigenvectors is largest.",
            len(tops),
            across=2,
            size=(4.8, 1.75),
        ) as panels:
            for ax, (symbol, number) in zip(panels, order, strict=True):
                plot_plaquettes(list(tops[symbol, number]), ax=ax).set_title(
                    f"eigenvector {number} of {symbol}"
                )
        leaders = {"G": ranks["pagerank"], "G*": ranks["cheirank"]}
        overlap = np.mean(
            [
                top.isin(leaders[symbol].nlargest(30).index).mean()
                for (symbol, _), top in tops.items()
            ]
        )
        claim = "Eigenvectors pick other moves than PageRank does"
        report.add_claims(
            [
                Claim.judged(
                    claim,
                    "different groups",
                    f"{overlap:.0%} in common",
                    bool(overlap < 0.5),
                    "on average, under half of their top 30 are the ranking's",
                )
            ]
        )
    return found
