"""A shared covariance, typed as one variance, a row of variances or a whole matrix."""

from sympy import S

from gatequiz.errors import BadInput, require
from gatequiz.families.common import require_rows
from gatequiz.maths.linear import inverse, is_positive_definite
from gatequiz.maths.vectors import (
    Matrix,
    Vector,
    transpose,
)


def read(typed: Matrix | None, size: int) -> tuple[Matrix, Matrix]:
    """The whole matrix and its inverse."""
    if typed is None:
        raise BadInput("cov is needed: the variance or covariance that the classes share.")
    require_rows("cov", typed)
    require(
        (len(typed), len(typed[0])) in ((1, 1), (1, size), (size, size)),
        f"cov is {len(typed)} by {len(typed[0])}. It needs to be one variance"
        + (f", a row of {size} variances, or a {size} by {size} matrix." if size > 1 else "."),
    )
    cov = full(typed, size)
    require(min(variances(cov)) > 0, "Each variance in cov must be more than 0.")
    require(cov == transpose(cov), "cov must be symmetric.")
    precision = inverse(cov)
    if precision is None:
        raise BadInput("cov is singular, so it has no inverse and the classes have no density.")
    require(
        is_positive_definite(cov),
        "cov is not positive definite, so it is not a covariance matrix.",
    )
    return cov, precision


def full(typed: Matrix, size: int) -> Matrix:
    if len(typed) > 1:
        return typed
    return _diagonal(typed[0] * size if len(typed[0]) == 1 else typed[0])


def _diagonal(entries: Vector) -> Matrix:
    places = range(len(entries))
    return tuple(tuple(entries[i] if i == j else S.Zero for j in places) for i in places)


def is_diagonal(cov: Matrix) -> bool:
    return cov == _diagonal(variances(cov))


def variances(cov: Matrix) -> Vector:
    return tuple(row[i] for i, row in enumerate(cov))


def adjugate(cov: Matrix) -> Matrix:
    (a, c), (_, d) = cov
    return (d, -c), (-c, a)
