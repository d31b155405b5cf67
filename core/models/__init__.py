"""Random graphs, fitted laws, communities and opinions."""
