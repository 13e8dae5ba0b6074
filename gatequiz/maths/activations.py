"""Activation functions and their slopes, kept exact."""

from typing import Literal

from sympy import Expr, Rational, S, exp, tanh

Activation = Literal["linear", "relu", "leaky", "sigmoid", "tanh"]
LEAK = Rational(1, 10)


def sigmoid(z: Expr) -> Expr:
    """1 / (1 + e^-z): a rational when z is 0 or the logarithm of one."""
    return 1 / (1 + exp(-z))


def is_positive(z: Expr) -> bool:
    # Chopping tells a zero in disguise, such as σ(1) + σ(-1) - 1, from rounding error.
    return bool((z.p if z.is_Rational else z.evalf(chop=True)) > 0)


def is_zero(z: Expr) -> bool:
    return not is_positive(z) and not is_positive(-z)


def activate(name: Activation, z: Expr, leak: Rational = LEAK) -> Expr:
    if name == "sigmoid":
        return sigmoid(z)
    if name == "tanh":
        return tanh(z)
    return z * slope(name, z, leak)


def slope(name: Activation, output: Expr, leak: Rational = LEAK) -> Expr:
    """The slope where the function's value is `output`. At a corner, the slope to its left."""
    if name == "sigmoid":
        return output * (1 - output)
    if name == "tanh":
        return 1 - output**2
    if name == "linear" or is_positive(output):
        return S.One
    return leak if name == "leaky" else S.Zero
