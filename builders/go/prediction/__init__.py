"""Predicts the next move of a game of Go, by a softmax over the legal points."""
