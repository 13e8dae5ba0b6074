"""Checks, slips and pictures that the regression families share."""

from collections.abc import Iterator

from sympy import Rational

from gatequiz.errors import require
from gatequiz.families.common import require_rows, require_size
from gatequiz.families.quantities import require_short
from gatequiz.figures import Line, Plot, Point, Segment
from gatequiz.maths.vectors import Matrix, Vector, apply, scale

MAX_FEATURES = 4  # a larger matrix of fractions does not fit a page
MAX_SCORE = 30  # beyond it a probability prints as 0 or 1, and its odds fill a line


def require_table(name: str, points: Matrix, y: Vector = ()) -> None:
    require_rows(name, points)
    require(
        len(points[0]) <= MAX_FEATURES,
        f"{name} has {len(points[0])} features; the limit is {MAX_FEATURES}. Part rows with ';'.",
    )
    if y:
        require_size("y", y, len(points), "one for each point")
    require_short(name, points)
    require_short("y", (y,))


def require_score(z: Rational, of: str) -> None:
    require(abs(z) <= MAX_SCORE, f"{of} must lie between -{MAX_SCORE} and {MAX_SCORE}, not {z}.")


def determinant(rows: Matrix) -> Rational | None:
    """Only of a 2 by 2 matrix, which is the size that a student inverts by formula."""
    return rows[0][0] * rows[1][1] - rows[0][1] * rows[1][0] if len(rows) == 2 else None


def solving_slips(rows: Matrix, right: Vector) -> Iterator[tuple[str, Vector]]:
    """Wrong solutions of a symmetric system of two equations that has one right solution."""
    det = determinant(rows)
    if det is None:
        return
    (a, b), (_, d) = rows
    adjugate = ((d, -b), (-b, a))
    yield "one-at-a-time", (right[0] / a, right[1] / d)
    yield "inverse-signs", scale(1 / det, apply(((d, b), (b, a)), right))
    yield "inverse-diagonal", scale(1 / det, apply(((a, -b), (-b, d)), right))
    yield "determinant-sign", scale(1 / (a * d + b * b), apply(adjugate, right))
    yield "forgot-determinant", apply(adjugate, right)


def line_plot(x: Vector, y: Vector, w: Rational, b: Rational, gaps: bool = False) -> Plot | None:
    """The points and the line; with `gaps`, each residual too."""
    if len(x) > 30:
        return None
    drops = [Segment((u, v), (u, w * u + b), dashed=True) for u, v in zip(x, y) if v != w * u + b]
    return Plot(
        tuple(Point(at) for at in dict.fromkeys(zip(x, y))),
        (Line((w, -1), b),),
        tuple(drops) if gaps else (),
        axes=("x", "y"),
    )
