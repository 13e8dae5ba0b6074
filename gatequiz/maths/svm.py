"""The hard-margin SVM, exactly: its boundary bisects the shortest segment between the two hulls."""

from typing import NamedTuple

from sympy import Rational

from gatequiz.maths.separability import nearest
from gatequiz.maths.vectors import Matrix, Vector, dot, scale, squared_distance, subtract


class Machine(NamedTuple):
    w: Vector
    b: Rational

    def score(self, x: Vector) -> Rational:
        return dot(self.w, x) + self.b

    def agreements(self, points: Matrix, labels: Vector) -> Vector:
        """y f(x) for each point."""
        return tuple(y * self.score(x) for x, y in zip(points, labels, strict=True))

    def scaled(self, factor: Rational) -> "Machine":
        return Machine(scale(factor, self.w), factor * self.b)


class Trained(NamedTuple):
    machine: Machine
    p: Vector  # in the positive class's hull
    q: Vector  # in the negative class's
    weights: Vector  # of the points, in the averages that make p and q

    @property
    def squared_margin(self) -> Rational:
        return squared_distance(self.p, self.q)


def bisector(p: Vector, q: Vector) -> Machine:
    """The SVM of two different points: it scores 1 at p and -1 at q."""
    w = scale(2 / squared_distance(p, q), subtract(p, q))
    return Machine(w, 1 - dot(w, p))


def train(points: Matrix, labels: Vector) -> Trained | None:
    """Both of the labels 1 and -1 must be present. None if the hulls meet."""
    weights, p, q = nearest(points, [y == 1 for y in labels])
    return None if p == q else Trained(bisector(p, q), p, q, weights)
