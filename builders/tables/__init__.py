"""Tables of links: edge lists, matrices and adjacency lists."""
