"""Polynomial and Gaussian kernels, and the monomials of a polynomial kernel's feature map."""

from dataclasses import dataclass
from itertools import combinations_with_replacement
from math import factorial, prod
from typing import Literal

from sympy import Expr, Rational, exp

from gatequiz.maths.vectors import Vector, dot, squared_distance

KernelName = Literal["polynomial", "rbf"]
Powers = tuple[int, ...]  # a monomial: the exponent of each feature


@dataclass(frozen=True)
class Kernel:
    """(gamma x·z + offset)^degree, or exp(-gamma ‖x - z‖²)."""

    name: KernelName
    gamma: Rational
    offset: Rational
    degree: int

    def inner(self, x: Vector, z: Vector) -> Rational:
        """The one number through which the kernel sees its two points."""
        return squared_distance(x, z) if self.name == "rbf" else dot(x, z)

    def __call__(self, x: Vector, z: Vector) -> Expr:
        scaled = self.gamma * self.inner(x, z)
        return exp(-scaled) if self.name == "rbf" else (scaled + self.offset) ** self.degree

    def expansion(self, features: int) -> dict[Powers, Rational]:
        """For each monomial m, the coefficient of m(x) m(z) in a polynomial kernel, unless 0."""
        found = {}
        for factors in combinations_with_replacement(range(features + 1), self.degree):
            *powers, constants = (factors.count(i) for i in range(features + 1))
            orders = factorial(self.degree) // prod(map(factorial, (*powers, constants)))
            if coefficient := orders * self.gamma ** sum(powers) * self.offset**constants:
                found[tuple(powers)] = coefficient
        return found
