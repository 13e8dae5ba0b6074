"""Activation functions and their slopes, kept exact."""

from sympy import Expr, exp


def sigmoid(z: Expr) -> Expr:
    """1 / (1 + e^-z): a rational when z is 0 or the logarithm of one."""
    return 1 / (1 + exp(-z))
