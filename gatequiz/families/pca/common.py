"""Covariance matrices of two features, drawn and checked."""

from gatequiz.dice import Dice
from gatequiz.errors import require
from gatequiz.maths.vectors import Matrix


def draw_covariance(dice: Dice) -> Matrix:
    """A multiple of vvᵀ plus one of I, whose eigenvalues are whole numbers."""
    p, q = dice.choice(((1, 1), (1, 2), (2, 1), (1, 2), (2, 1), (1, 3), (3, 1), (2, 3), (3, 2)))
    stretch, floor = dice.number(1, 24 // (p * p + q * q) + 1), dice.number(1, 9)
    across = stretch * p * q * dice.choice((1, -1))
    return (stretch * p * p + floor, across), (across, stretch * q * q + floor)


def require_covariance(rows: Matrix) -> None:
    require(list(map(len, rows)) == [2, 2], 'covariance must be 2 by 2, as in "5,2;2,2".')
    (a, b), (c, d) = rows
    require(b == c, "covariance must be symmetric.")
    require(
        min(a, d) >= 0 and a * d >= b * b,
        "covariance has a negative eigenvalue, so it is not a covariance matrix.",
    )
