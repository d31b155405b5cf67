"""A page on which to wander through a network: served live, or saved as one file."""
