"""Eigenvalues and eigenvectors of a symmetric 2 by 2 matrix, and projections."""

from math import gcd, lcm

from sympy import Expr, Rational, S, sqrt

from gatequiz.maths.vectors import Matrix, Vector, dot, scale, squared_norm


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


def simplest(v: Vector) -> Vector:
    """One name for a line: coprime whole numbers, the first that is not 0 being positive."""
    if not all(entry.is_Rational for entry in v) or not any(v):
        return v
    factor = Rational(lcm(*(entry.q for entry in v)), gcd(*(entry.p for entry in v)))
    return scale(factor if next(filter(None, v)) > 0 else -factor, v)


def coefficient(x: Vector, direction: Vector) -> Rational:
    """The multiple of the direction that is nearest to x."""
    return dot(x, direction) / squared_norm(direction)
