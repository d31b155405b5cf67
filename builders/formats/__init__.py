"""Graph formats that have a specification of their own."""
