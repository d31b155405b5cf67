"""PageRank and its relatives, and what is measured on them."""
