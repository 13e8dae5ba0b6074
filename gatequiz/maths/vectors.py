"""Vectors as tuples of sympy numbers, which are ten times faster than `sympy.Matrix`."""

from collections.abc import Iterable, Sequence
from itertools import starmap
from math import gcd, lcm
from operator import mul
from typing import Any, TypeAlias

from sympy import Rational, S

Vector: TypeAlias = tuple[Rational, ...]
Matrix: TypeAlias = tuple[Vector, ...]


def vector(entries: Iterable[Any]) -> Vector:
    return tuple(Rational(entry) for entry in entries)


def total(numbers: Iterable[Rational]) -> Rational:
    rest = iter(numbers)
    return sum(rest, next(rest, S.Zero))


def mean(numbers: Sequence[Rational]) -> Rational:
    return total(numbers) / len(numbers)


def dot(u: Vector, v: Vector) -> Rational:
    return total(starmap(mul, zip(u, v, strict=True)))


def add(u: Vector, v: Vector) -> Vector:
    return tuple(a + b for a, b in zip(u, v, strict=True))


def subtract(u: Vector, v: Vector) -> Vector:
    return tuple(a - b for a, b in zip(u, v, strict=True))


def scale(factor: Rational, v: Vector) -> Vector:
    return tuple(factor * a for a in v)


def simplest(v: Vector) -> Vector:
    """One name for a line: coprime whole numbers, the first that is not 0 being positive."""
    if not all(entry.is_Rational for entry in v) or not any(v):
        return v
    factor = Rational(lcm(*(entry.q for entry in v)), gcd(*(entry.p for entry in v)))
    return scale(factor if next(filter(None, v)) > 0 else -factor, v)


def squared_norm(v: Vector) -> Rational:
    return dot(v, v)


def squared_distance(u: Vector, v: Vector) -> Rational:
    return squared_norm(subtract(u, v))


def manhattan(u: Vector, v: Vector) -> Rational:
    return total(abs(a) for a in subtract(u, v))


def transpose(rows: Matrix) -> Matrix:
    return tuple(zip(*rows, strict=True))


def centroid(points: Matrix) -> Vector:
    return tuple(mean(column) for column in transpose(points))


def apply(rows: Matrix, v: Vector) -> Vector:
    """The matrix times the vector."""
    return tuple(dot(row, v) for row in rows)
