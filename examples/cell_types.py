"""Which classes of neuron lead a worm's brain? This writes two tables and a figure."""

from googlematrix import data, report
from googlematrix.core import cheirank, pagerank, rank_table

# The table of neurons gives each cell its `class` and its finer `type`.
worm = data.load("cook-2019-hermaphrodite", neurons=data.worm_neurons())
strong = worm.without_weak_links(5)
page = pagerank(strong)
chei = cheirank(strong)

# One way: rank the cells, and sum their scores by class.
print(page.grouped("class"), chei.grouped("class"), sep="\n")

# The other way: merge each class into one node, and rank that network.
classes = strong.grouped("class")
print(rank_table(classes))
report.write_csv(classes.to_pandas(), "class-links.csv")
report.write_csv(page.grouped("class"), "class-pagerank.csv")

with report.figure_file("cell-types.pdf") as ax:
    report.plot_rank_plane(page, chei, groups=strong.attributes["class"], ax=ax)
