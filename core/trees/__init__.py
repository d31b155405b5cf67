"""Trees of a table of distances: neighbour joining, support, Newick and comparison."""
