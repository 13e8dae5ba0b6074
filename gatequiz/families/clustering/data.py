"""What the clustering families share: reading points or distances, and their pictures."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any, NamedTuple

from sympy import S

from gatequiz.dice import Dice
from gatequiz.errors import BadInput, require
from gatequiz.families.common import point_names, require_rows
from gatequiz.families.quantities import require_short
from gatequiz.figures import Dendrogram, Mark, Plot, Point
from gatequiz.maths.distances import Metric, distance
from gatequiz.maths.hierarchy import Distances, Merge
from gatequiz.maths.vectors import Matrix, Vector
from gatequiz.problem import Claim

MAX_POINTS = 20
MARKS: tuple[Mark, ...] = ("circle", "square", "triangle")


class Statement(NamedTuple):
    kind: str
    about: tuple[Any, ...]
    true: bool


def claim(kind: str, about: tuple[Any, ...], true: object, tag: str, *ideas: str) -> Claim:
    return Claim(Statement(kind, about, bool(true)), bool(true), tag, ideas=frozenset(ideas))


def read_points(points: Matrix) -> Matrix:
    """One point cannot be clustered, so a single row is taken as points on a line."""
    require_rows("points", points)
    require_short("points", points)
    rows = on_a_line(points) if len(points) == 1 else points
    require(2 <= len(rows) <= MAX_POINTS, f"points needs 2 to {MAX_POINTS} points, parted by ';'.")
    return rows


def on_a_line(rows: Matrix) -> Matrix:
    return tuple((value,) for row in rows for value in row)


def bare(point: Vector) -> Any:
    """A point on a line is written as a number."""
    return point[0] if len(point) == 1 else point


def pairwise(points: Matrix, metric: Metric) -> Distances:
    rows = [[S.Zero] * len(points) for _ in points]
    for i, j in combinations(range(len(points)), 2):
        rows[i][j] = rows[j][i] = distance(points[i], points[j], metric)
    return tuple(map(tuple, rows))


def read_distances(points: Matrix | None, distances: Matrix | None, metric: Metric) -> Distances:
    """From points, a full matrix, or its upper triangle with or without the diagonal."""
    if points and not distances:
        return pairwise(read_points(points), metric)
    if points or not distances:
        raise BadInput('Give either points, as in "0,0;1,2;4,1", or distances, as in "1,4;3".')
    lengths, rows = [len(row) for row in distances], len(distances)
    full = distances
    if lengths == list(range(rows, 0, -1)):
        upper = distances
        if rows > 1 and not any(row[0] for row in upper):
            upper = tuple(row[1:] for row in upper[:-1])
        span = range(len(upper) + 1)
        full = tuple(
            tuple(upper[min(i, j)][abs(i - j) - 1] if i != j else S.Zero for j in span)
            for i in span
        )
    else:
        require(
            set(lengths) == {rows},
            'distances must be a square matrix, or its upper triangle as in "1,4,3;3,5;2".',
        )
    require(len(full) <= MAX_POINTS, f"distances has too many points; the limit is {MAX_POINTS}.")
    require_short("distances", full)
    require(full == tuple(zip(*full)), "distances must be symmetric.")
    require(not any(row[i] for i, row in enumerate(full)), "distances needs 0 on its diagonal.")
    require(min(map(min, full)) >= 0, "distances cannot be negative.")
    return full


def random_source(dice: Dice, count: int, plane: bool) -> tuple[Matrix | None, Matrix | None]:
    """Points, or else distances, whose Manhattan distances are small whole numbers."""
    if plane and dice.chance(0.35):
        return dice.points(count, 2, 0, 8), None
    if not plane and dice.chance(0.5):
        return tuple(sorted(dice.points(count, 1, 0, 24))), None
    # Distances between real points obey the triangle inequality.
    return None, pairwise(dice.points(count, 3, 0, 6), "manhattan")


def source_values(points: Matrix | None, distances: Distances) -> dict[str, Any]:
    """What templates/shared/clustering.md.j2 needs to show the data."""
    rows = read_points(points) if points else ()
    return {"points": rows, "d": distances, "names": point_names(len(distances))}


def cluster_plot(
    points: Matrix, labels: Sequence[int], centres: Matrix = (), ringed: Matrix = ()
) -> Plot | None:
    """A mark for each cluster and a cross for each centre; nothing where it cannot be read."""
    if len(points[0]) != 2 or max(labels) >= len(MARKS):
        return None
    names = point_names(len(points))
    marks = [Point(x, MARKS[j], name, x in ringed) for x, j, name in zip(points, labels, names)]
    legend = [(MARKS[j], f"cluster {j + 1}") for j in sorted(set(labels)) if max(labels)]
    if centres:
        legend.append(("cross", "centre"))
    return Plot((*marks, *(Point(centre, "cross") for centre in centres)), legend=tuple(legend))


def dendrogram(merges: Sequence[Merge]) -> Dendrogram:
    count = len(merges) + 1
    made = [*((i,) for i in range(count)), *(merge.cluster for merge in merges)]
    steps = tuple((made.index(m.first), made.index(m.second), m.height) for m in merges)
    return Dendrogram(point_names(count), steps)
