"""One iteration of k-means, and the geometry of its cells."""

from collections.abc import Iterator
from itertools import combinations, product
from typing import NamedTuple

from sympy import Rational

from gatequiz.errors import require
from gatequiz.maths.vectors import (
    Matrix,
    Vector,
    add,
    centroid,
    dot,
    scale,
    squared_distance,
    squared_norm,
    subtract,
    total,
)

MAX_FOLLOWED = 150  # iterations, over all the ways of breaking ties


class Iteration(NamedTuple):
    before: Matrix  # the centres
    squares: Matrix  # a row a point: its squared distance from each centre
    labels: tuple[int, ...]  # the centre that each point goes to, from 0
    clusters: tuple[Matrix, ...]
    after: Matrix

    @property
    def tied(self) -> tuple[int, ...]:
        """The points that have more than one nearest centre."""
        return tuple(i for i, row in enumerate(self.squares) if row.count(min(row)) > 1)


def iterations(points: Matrix, centres: Matrix) -> Iterator[Iteration]:
    """Assign each point, then move each centre, once for every way of breaking the ties."""
    squares = tuple(tuple(squared_distance(x, centre) for centre in centres) for x in points)
    nearest = [[j for j, square in enumerate(row) if square == min(row)] for row in squares]
    proviso = ", under one way of breaking a tie" if max(map(len, nearest)) > 1 else ""
    for labels in product(*nearest):
        clusters = tuple(
            tuple(x for x, label in zip(points, labels) if label == j) for j in range(len(centres))
        )
        for j, cluster in enumerate(clusters, 1):
            require(
                cluster, f"centres: centre {j} is left with no points, and so no mean{proviso}."
            )
        yield Iteration(centres, squares, labels, clusters, tuple(map(centroid, clusters)))


def iterate(points: Matrix, centres: Matrix) -> Iteration:
    """Each tie goes to the centre that comes first."""
    return next(iterations(points, centres))


def endings(points: Matrix, centres: Matrix, converge: bool) -> Iterator[Iteration]:
    """The last iteration under every breaking of ties: the first, or one that moves no centre."""
    waiting, seen, followed = [centres], {centres}, 0
    while waiting:
        for step in iterations(points, waiting.pop()):
            followed += 1
            require(
                followed <= MAX_FOLLOWED,
                "points: there are too many ties to check whether the answer depends on them.",
            )
            if not converge or step.after == step.before:
                yield step
            elif step.after not in seen:
                seen.add(step.after)
                waiting.append(step.after)


def spread(cluster: Matrix, centre: Vector | None = None) -> Rational:
    """The sum of squared distances from a centre, by default the cluster's own mean."""
    middle = centre or centroid(cluster)
    return total(squared_distance(x, middle) for x in cluster)


def bisector(first: Vector, second: Vector) -> tuple[Vector, Rational]:
    """The w and c for which w·x < c exactly where x is nearer to `first`."""
    return scale(2, subtract(second, first)), squared_norm(second) - squared_norm(first)


def nearest_on_segment(start: Vector, end: Vector, x: Vector) -> Vector:
    along = subtract(end, start)
    share = dot(subtract(x, start), along) / squared_norm(along)
    return add(start, scale(min(max(share, 0), 1), along))


def hull_edges(points: Matrix) -> list[tuple[Vector, Vector]]:
    """Of different points in the plane: the pairs that have all the others on one side."""
    edges = []
    for a, b in combinations(points, 2):
        turns = [_turn(a, b, x) for x in points]
        if min(turns) == 0 or max(turns) == 0:
            edges.append((a, b))
    return edges


def holders(points: Matrix, x: Vector) -> Matrix:
    """Two points with x on the segment between them, or else three with x inside, or else none."""
    for a, b in combinations(points, 2):
        if _turn(a, b, x) == 0 and dot(subtract(a, x), subtract(b, x)) <= 0:
            return a, b
    for a, b, c in combinations(points, 3):
        turns = _turn(a, b, x), _turn(b, c, x), _turn(c, a, x)
        if min(turns) > 0 or max(turns) < 0:
            return a, b, c
    return ()


def _turn(a: Vector, b: Vector, x: Vector) -> Rational:
    return (b[0] - a[0]) * (x[1] - a[1]) - (b[1] - a[1]) * (x[0] - a[0])
