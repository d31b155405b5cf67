"""Eigenvalues and eigenvectors of the Google matrix."""
