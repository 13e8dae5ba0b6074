"""Eigenvalues and eigenvectors of a symmetric 2 by 2 matrix, and projections."""

from sympy import Expr, Rational, S, sqrt

from gatequiz.maths.vectors import Matrix, Vector, dot, simplest, squared_norm


def eigenvalues(rows: Matrix) -> tuple[Expr, Expr]:
    """The larger first."""
    (a, b), (_, d) = rows
    middle, reach = (a + d) / 2, sqrt((a - d) ** 2 + 4 * b * b) / 2
    return middle + reach, middle - reach


def eigenvector(rows: Matrix, value: Expr) -> Vector:
    """For one of two different eigenvalues."""
    (a, b), _ = rows
    if b == 0:
        return (S.One, S.Zero) if value == a else (S.Zero, S.One)
    return simplest((S.One, (value - a) / b))


def coefficient(x: Vector, direction: Vector) -> Rational:
    """The multiple of the direction that is nearest to x."""
    return dot(x, direction) / squared_norm(direction)
