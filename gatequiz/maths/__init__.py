"""Exact mathematics on sympy numbers: no randomness, no prose."""
