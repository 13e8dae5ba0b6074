"""Seeded randomness. Everything goes through `random()`, the one stream Python keeps stable."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

from sympy import Integer

from gatequiz.maths.vectors import Matrix, Vector

T = TypeVar("T")


class Dice:
    """Both ends of every range are included."""

    def __init__(self, seed: str) -> None:
        self.random = Random(seed).random

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def integer(self, low: int, high: int) -> int:
        """A plain int, for sizes and positions."""
        return low + int(self.random() * (high - low + 1))

    def number(self, low: int, high: int) -> Integer:
        """An exact integer, for values: dividing it gives a fraction, never a float."""
        return Integer(self.integer(low, high))

    def nonzero(self, low: int, high: int) -> Integer:
        return Integer(self.choice([value for value in range(low, high + 1) if value]))

    def vector(self, size: int, low: int, high: int) -> Vector:
        return tuple(self.number(low, high) for _ in range(size))

    def matrix(self, rows: int, columns: int, low: int, high: int) -> Matrix:
        return tuple(self.vector(columns, low, high) for _ in range(rows))

    def points(self, count: int, size: int, low: int, high: int) -> Matrix:
        """Different points of an integer grid."""
        side = high - low + 1
        cells = self.sample(range(side**size), count)
        return tuple(tuple(Integer(low + c // side**i % side) for i in range(size)) for c in cells)

    def choice(self, items: Sequence[T]) -> T:
        return items[int(self.random() * len(items))]

    def sample(self, items: Iterable[T], count: int) -> list[T]:
        rest = list(items)
        return [rest.pop(int(self.random() * len(rest))) for _ in range(count)]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.random())
