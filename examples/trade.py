"""Who gains from trade, and what one link does. The flows and the countries are made up."""

from pathlib import Path

from googlematrix.builders import read_graph
from googlematrix.core import balance_table, response, sensitivity

# A node is a country's product, such as "Calder ore". Goods move abroad, or into another product.
trade = read_graph(Path(__file__).with_name("flows.csv"))
countries = {node: node.split()[0] for node in trade.labels}

print("Balance by country, beside (exports - imports) / (exports + imports), home use included:")
print(balance_table(trade, by=countries)[["balance", "baseline", "error"]])

print("\nThe change of each PageRank in percent, if Calder sells 1% more ore to Borvia:")
print(sensitivity(trade, "Calder ore", "Borvia ore").table().head(6))

print("\nThe pathway from Dunmar's ore to Borvia's tools:")
print(response(trade, inject="Dunmar ore", absorb="Borvia tools").pathway(3))
