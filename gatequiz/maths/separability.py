"""Whether a hyperplane parts two classes, from the nearest points of their convex hulls.

If the hulls meet, a shared point proves that none does. If they do not, the shortest segment
between them is normal to the widest gap. Wolfe's minimum-norm algorithm finds it in whole numbers.
"""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from operator import mul
from typing import NamedTuple, TypeAlias

from sympy import Rational

from gatequiz.errors import require
from gatequiz.maths.vectors import Matrix, Vector, subtract, vector

# Bits in a coordinate over the common denominator, times the features: the time grows with it.
MAX_BITS = 2400

_Whole: TypeAlias = Sequence[int]


class Nearest(NamedTuple):
    """A point of each class's convex hull, as close together as any two are."""

    weights: Vector  # one for each point: none is negative, and each class's sum to 1
    positive: Vector
    negative: Vector

    @property
    def gap(self) -> Vector:
        return subtract(self.positive, self.negative)


def nearest(points: Matrix, positive: Sequence[bool]) -> Nearest:
    """Both classes must be present. The gap is unique, though its ends and weights may not be."""
    rows, unit = _whole(points)
    weights, _ = _shortest(_signed(rows, positive), positive)

    def end(side: bool) -> Vector:
        mine = [i for i in weights if positive[i] == side]
        return vector(sum(weights[i] * x[i] for i in mine) / Fraction(unit) for x in zip(*rows))

    return Nearest(vector(weights.get(i, 0) for i in range(len(rows))), end(True), end(False))


def overlap(points: Matrix, positive: Sequence[bool]) -> Nearest | None:
    """A point in both hulls (its `positive` and `negative` are equal), or None if they are apart.

    At most two more points than there are features have any weight.
    """
    if len(set(positive)) < 2:
        return None
    found = nearest(points, positive)
    return None if any(found.gap) else found


def separate(
    points: Matrix, positive: Sequence[bool], bias: bool = True
) -> tuple[Vector, Rational] | None:
    """Small whole w ≠ 0 and b with w·x + b > 0 on the positive points and < 0 on the others."""
    rows, unit = _whole(points)
    signed = _signed(rows, positive)
    if bias and len(set(positive)) < 2:
        normal: _Whole = [1] + [0] * (len(rows[0]) - 1)
    else:
        # Through the origin, all the points yx must lie on one side: they form a single hull.
        _, normal = _shortest(signed, positive if bias else [True] * len(rows))
    if not any(normal):
        return None
    for w in _roundings(normal):
        margins = [_dot(w, row) for row in signed]
        # A whole bias works if it is strictly between these two.
        low = max((-m // unit for m, side in zip(margins, positive) if side), default=None)
        high = min((-(-m // unit) for m, side in zip(margins, positive) if not side), default=None)
        b = _between(low, high) if bias else 0
        if all(m + (b if side else -b) * unit > 0 for m, side in zip(margins, positive)):
            return vector(w), Rational(b)
    raise AssertionError("the roundings never end")


def _between(low: int | None, high: int | None) -> int:
    if low is None:
        return (high or 0) - 1
    return low + 1 if high is None else (low + high) // 2


def _roundings(normal: _Whole) -> Iterator[_Whole]:
    """Ever longer whole vectors, ever closer to the direction of `normal`."""
    largest, size = max(map(abs, normal)), 1
    while True:
        yield [(2 * size * entry + largest) // (2 * largest) for entry in normal]
        size += 1 if size < 30 else size


def _dot(u: _Whole, v: _Whole) -> int:
    return int(sum(map(mul, u, v)))


def _whole(points: Matrix) -> tuple[list[_Whole], int]:
    """The points times their common denominator, and that denominator."""
    unit = math.lcm(*(x.q for point in points for x in point))
    rows: list[_Whole] = [[x.p * (unit // x.q) for x in point] for point in points]
    bits = max(x.bit_length() for row in rows for x in row)
    require(
        bits * len(rows[0]) <= MAX_BITS,
        "points has too many different denominators for exact work. Round them to decimals.",
    )
    return rows, unit


def _signed(rows: Sequence[_Whole], positive: Sequence[bool]) -> list[_Whole]:
    return [row if side else [-x for x in row] for row, side in zip(rows, positive, strict=True)]


def _shortest(rows: Sequence[_Whole], groups: Sequence[bool]) -> tuple[dict[int, Fraction], _Whole]:
    """The shortest sum of one point from each group's hull: its weights, and a multiple of it."""
    weights = {groups.index(group): Fraction(1) for group in set(groups)}
    while True:
        target, normal = _flat_minimum(rows, groups, list(weights))
        if min(target.values()) < 0:
            # The minimum is outside the hulls: go as far as their edge, and drop a point there.
            step = min(weights[i] / (weights[i] - t) for i, t in target.items() if t < 0)
            target = {i: weights[i] + step * (t - weights[i]) for i, t in target.items()}
            weights = {i: weight for i, weight in target.items() if weight}
            continue
        weights = {i: weight for i, weight in target.items() if weight}
        heights = [_dot(normal, row) for row in rows]
        level = {groups[i]: heights[i] for i in weights}
        depth, deepest = min((h - level[groups[i]], i) for i, h in enumerate(heights))
        if depth == 0:
            return weights, normal
        weights[deepest] = Fraction(0)


def _flat_minimum(
    rows: Sequence[_Whole], groups: Sequence[bool], used: Sequence[int]
) -> tuple[dict[int, Fraction], _Whole]:
    """As `_shortest` on the rows in use, but a weight may be negative."""
    base = {groups[i]: i for i in used}
    free = [i for i in used if i not in base.values()]
    start = [sum(column) for column in zip(*(rows[i] for i in base.values()))]
    edges = [[a - b for a, b in zip(rows[i], rows[base[groups[i]]])] for i in free]
    steps, unit = _solve([[*(_dot(u, v) for v in edges), -_dot(u, start)] for u in edges])
    shares = dict(zip(free, steps))
    for group, first in base.items():
        shares[first] = unit - sum(shares[i] for i in free if groups[i] == group)
    normal = [_dot([unit, *steps], column) for column in zip(start, *edges)]
    return {i: Fraction(shares[i], unit) for i in used}, normal


def _solve(system: list[list[int]]) -> tuple[list[int], int]:
    """Numerators and their denominator, by Bareiss. A Gram matrix needs no search for pivots."""
    pivot = 1
    for k, top in enumerate(system):
        for row in system[k + 1 :]:
            row[k:] = [(top[k] * a - row[k] * b) // pivot for a, b in zip(row[k:], top[k:])]
        pivot = top[k]
    found: list[int] = []
    for k, row in reversed(list(enumerate(system))):
        found.insert(0, (pivot * row[-1] - _dot(row[k + 1 :], found)) // row[k])
    return found, pivot
