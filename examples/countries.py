"""Hidden links among countries in Wikipedia. Run it as: python countries.py LINKS.tsv"""

import sys
from urllib.parse import unquote

from googlematrix.builders import read_graph
from googlematrix.core import nearest, reduced_matrix
from googlematrix.report import figure_file, plot_friends

COUNTRIES = ["France", "Germany", "Italy", "Spain", "Portugal", "Poland", "Russia", "Turkey"]
COUNTRIES += ["Egypt", "Iran", "India", "Japan", "Brazil", "Argentina", "Mexico", "Côte_d'Ivoire"]

graph = read_graph(sys.argv[1]).relabelled(unquote)
reduced = reduced_matrix(graph, COUNTRIES)
hidden = reduced.hidden_links(5)
print("The strongest hidden links:", hidden, sep="\n")
for link in hidden.itertuples():
    print(f"\nFrom {link.source} to {link.target}, by way of:")
    print(reduced.carriers(link.source, link.target, 3))
with figure_file("friends.pdf", size=(6, 6)) as ax:
    plot_friends(reduced.friends(count=3), reduced, ax=ax)
print("\nNearest to France:", nearest(graph, "France", 5).table, sep="\n")
