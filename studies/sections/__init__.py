"""Parts of a report that read the same for any network."""
