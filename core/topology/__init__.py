"""Gaume and Mathieu's damped coordinates, and the geometry that they give."""
