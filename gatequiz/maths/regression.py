"""Linear models fitted by least squares, with or without a ridge penalty."""

from typing import NamedTuple

from sympy import Rational, S

from gatequiz.maths.linear import centred, multiply, solve_linear
from gatequiz.maths.vectors import Matrix, Vector, apply, centroid, dot, mean, transpose


class Fit(NamedTuple):
    """With an intercept, X is centred first, which takes the intercept out of the equations."""

    gram: Matrix  # XᵀX, without the penalty
    moment: Vector  # Xᵀy
    centre: Vector  # the means of the features and of y, or zeros without an intercept
    level: Rational
    w: Vector

    @property
    def b(self) -> Rational:
        return self.intercept_for(self.w)

    def intercept_for(self, w: Vector) -> Rational:
        return self.level - dot(w, self.centre)


def fit(points: Matrix, y: Vector, intercept: bool, penalty: Rational = S.Zero) -> Fit | None:
    """Minimises the sum of squared residuals plus penalty·‖w‖²; None if that has many minima."""
    rows = centred(points) if intercept else points
    gram, moment = multiply(transpose(rows), rows), apply(transpose(rows), y)
    w = solve_linear(plus_diagonal(gram, penalty), moment)
    if w is None:
        return None
    if intercept:
        return Fit(gram, moment, centroid(points), mean(y), w)
    return Fit(gram, moment, (S.Zero,) * len(w), S.Zero, w)


def plus_diagonal(rows: Matrix, amount: Rational) -> Matrix:
    return tuple((*row[:i], row[i] + amount, *row[i + 1 :]) for i, row in enumerate(rows))


def residuals(points: Matrix, y: Vector, w: Vector, b: Rational = S.Zero) -> Vector:
    """Observed minus predicted."""
    return tuple(target - dot(w, x) - b for x, target in zip(points, y, strict=True))


def column(x: Vector) -> Matrix:
    """One feature as a table of points."""
    return transpose((x,))
