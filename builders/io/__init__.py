"""Opening users' files, and writing networks."""
