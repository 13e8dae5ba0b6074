"""An SVM's numbers as a person writes them. Those from `solve` can be very long."""

from math import floor, log10
from typing import Any

from sympy import Rational

from gatequiz.maths.svm import Machine
from gatequiz.maths.vectors import (
    Vector,
    simplest,
)
from gatequiz.notation import as_fraction, fixed, frac, tex

_LONGEST = 30  # characters of LaTeX in a number that is still worth reading


def equation(machine: Machine, level: int) -> tuple[Vector, Rational]:
    """Both sides of f(x) = level, as a person writes it: whole coefficients, the first positive."""
    whole = simplest(machine.w)
    factor = next(new / old for new, old in zip(whole, machine.w) if old)
    return whole, factor * (level - machine.b)


def brief(value: Any) -> str:
    """LaTeX for a number or a vector: exact if that is short, and otherwise rounded."""
    return tex(frac(value) if _is_short(value) else _rough(value))


def equals(value: Any) -> str:
    """`brief`, after whichever sign is true."""
    return ("= " if _is_short(value) else r"\approx ") + brief(value)


def _is_short(value: Any) -> bool:
    if isinstance(value, tuple):
        return all(map(_is_short, value))
    if isinstance(value, Rational):
        # A y f(x) that is just off 0 or 1 must not look equal to it.
        return bool(value.q <= 10**4) or Rational(_rough(value)) in (0, 1)
    return len(tex(value)) <= _LONGEST


def _rough(value: Any) -> Any:
    """To about four figures."""
    if isinstance(value, tuple):
        return tuple(map(_rough, value))
    size = abs(as_fraction(value))
    return fixed(value, min(6, max(2, 3 - floor(log10(size))))) if size else "0"
