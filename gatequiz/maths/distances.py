"""Distances between points, under either metric."""

from typing import Literal

from sympy import Expr, Rational, sqrt

from gatequiz.maths.vectors import Vector, manhattan, squared_distance

Metric = Literal["euclidean", "manhattan"]


def distance_key(u: Vector, v: Vector, metric: Metric) -> Rational:
    """Orders as the distance does, with no roots: its square if Euclidean, and otherwise itself."""
    return squared_distance(u, v) if metric == "euclidean" else manhattan(u, v)


def distance(u: Vector, v: Vector, metric: Metric) -> Expr:
    key = distance_key(u, v, metric)
    return sqrt(key) if metric == "euclidean" else key
