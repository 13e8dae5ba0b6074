"""Checks and pictures that the families of every topic need for a table of points."""

from collections.abc import Container, Sequence

from sympy import Rational

from gatequiz.errors import require
from gatequiz.figures import Line, Mark, Plot, Point
from gatequiz.maths.vectors import Matrix, Vector

MAX_FEATURES = 20


def require_size(name: str, vector: Sequence[object], size: int, of: str) -> None:
    """`of` says where the size comes from, as in "one for each point"."""
    require(len(vector) == size, f"{name} has {len(vector)} entries and needs {size}, {of}.")


def require_features(name: str, vector: Vector) -> None:
    require(
        len(vector) <= MAX_FEATURES,
        f"{name} has {len(vector)} features; the limit is {MAX_FEATURES}.",
    )


def require_rows(name: str, rows: Matrix) -> None:
    for number, row in enumerate(rows, 1):
        require_size(f"Row {number} of {name}", row, len(rows[0]), "as many as the first")


def require_labelled(points: Matrix, labels: Sequence[object]) -> None:
    require_rows("points", points)
    require_size("labels", labels, len(points), "one for each point")


def point_names(count: int) -> tuple[str, ...]:
    """P, Q, R...: A to D are the options' letters."""
    letters = "PQRSTUVW"
    return tuple(letters[:count] if count <= len(letters) else (f"P{i + 1}" for i in range(count)))


def class_mark(label: Rational) -> Mark:
    return "circle" if label == 1 else "square"


def class_plot(
    points: Matrix,
    labels: Vector,
    lines: Sequence[Line] = (),
    names: Sequence[str] = (),
    ringed: Container[Vector] = (),
    legend: tuple[str, str] | None = None,
) -> Plot | None:
    """Circles for the label 1 and squares for the other; nothing where a plot cannot be read."""
    if len(points[0]) != 2 or len(points) > 30:
        return None
    return Plot(
        tuple(
            Point(at, class_mark(label), name, at in ringed)
            for at, label, name in zip(points, labels, names or [""] * len(points))
        ),
        tuple(line for line in lines if any(line.w)),
        legend=(("circle", legend[0]), ("square", legend[1])) if legend else (),
    )
