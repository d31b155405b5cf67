"""The one linear solver, and stationary vectors by way of it."""
