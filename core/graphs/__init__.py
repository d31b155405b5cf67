"""The `Graph`, its labels and weights, and the matrices and components that it defines."""
