"""Exact linear algebra on tuples of rows."""

from sympy import QQ
from sympy.polys.matrices import DomainMatrix
from sympy.polys.matrices.exceptions import DMNonInvertibleMatrixError

from gatequiz.maths.vectors import Matrix, Vector, apply, centroid, scale, subtract, transpose


def multiply(a: Matrix, b: Matrix) -> Matrix:
    columns = transpose(b)
    return tuple(apply(columns, row) for row in a)


def inverse(rows: Matrix) -> Matrix | None:
    """Of a square matrix; None if it is singular."""
    entries = [[QQ.convert(entry) for entry in row] for row in rows]
    try:
        inverted = DomainMatrix(entries, (len(rows), len(rows)), QQ).inv()
    except DMNonInvertibleMatrixError:
        return None
    return tuple(tuple(map(QQ.to_sympy, row)) for row in inverted.to_list())


def solve_linear(rows: Matrix, right: Vector) -> Vector | None:
    """The one x with `rows` x = `right`, for a square matrix; None if it is singular."""
    inverted = inverse(rows)
    return None if inverted is None else apply(inverted, right)


def is_positive_definite(rows: Matrix) -> bool:
    """Of a symmetric matrix: every pivot of its elimination is positive."""
    while rows and rows[0][0] > 0:
        top = rows[0]
        rows = tuple(subtract(row, scale(row[0] / top[0], top))[1:] for row in rows[1:])
    return not rows


def centred(points: Matrix) -> Matrix:
    centre = centroid(points)
    return tuple(subtract(point, centre) for point in points)


def scatter(points: Matrix) -> Matrix:
    """The sum of outer products about the centroid: n times the covariance matrix."""
    rows = centred(points)
    return multiply(transpose(rows), rows)
