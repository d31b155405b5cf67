"""The names that a page gives to columns. The CSV files keep the names that programs use."""

_READABLE = {
    "K_star": "K*",
    "K2": "K₂",
    "P_star": "P*",
    "K_first": "K in the first",
    "K_second": "K in the second",
    "median_K_star": "median K*",
    "pagerank": "PageRank P",
    "cheirank": "CheiRank P*",
    "alpha": "α",
    "beta": "β",
    "beta_P": "β of P",
    "beta_P_star": "β of P*",
    "kappa": "κ",
    "sigma": "σ",
    "zeta": "ζ",
    "zeta_P": "ζ of P",
    "zeta_P_star": "ζ of P*",
    "zeta_to_frequency": "ζ to frequency",
    "zeta_of_halves": "ζ of halves",
    "nearest_has_same_class": "nearest is of the same class",
    "markov": "Markov",
    "spearman": "Spearman's ρ",
    "spearman_P_P_star": "Spearman's ρ of P and P*",
    "kendall": "Kendall's τ",
    "imag": "imaginary",
    "r_squared": "R²",
    "std": "standard deviation",
    "per_1000": "per 1,000",
    "others_per_1000": "others per 1,000",
}


def readable(column: str) -> str:
    """A column's name for people: the papers' symbol if it has one, and else its words."""
    return _READABLE.get(column, column.replace("_", " "))
