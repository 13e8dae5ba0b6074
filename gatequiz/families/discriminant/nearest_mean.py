"""The nearest-class-mean rule: its squared distances differ by a linear function."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from sympy import Rational, S

from gatequiz.dice import Dice
from gatequiz.errors import require
from gatequiz.families.common import require_size
from gatequiz.families.discriminant.common import classes_plot, require_classes
from gatequiz.figures import Line
from gatequiz.maths.vectors import (
    Matrix,
    Vector,
    add,
    centroid,
    dot,
    manhattan,
    scale,
    squared_distance,
    squared_norm,
    subtract,
)
from gatequiz.problem import Claim, Mistake, Problem, Settings


@dataclass(frozen=True)
class Given:
    first: Matrix
    second: Matrix
    x: Vector | None = None
    ask: Literal["function", "score", "crossing", "statements"] = "function"


def draw(dice: Dice, settings: Settings) -> Given | None:
    ask, level = settings.ask, ("easy", "medium", "hard").index(settings.difficulty)
    a, b = dice.points(2, 2, -2, 4)
    first, second = _with_mean(dice, a, 1 + level), _with_mean(dice, b, 1 + level)
    x = dice.vector(2, -3, 5) if ask in ("score", "statements") else None
    tied = x and squared_distance(x, a) == squared_distance(x, b)
    # Statements ask about both x and the origin, so neither may be a mean or the other.
    if ask == "statements" and not all(map(any, (a, b, x or ()))):
        return None
    if tied or x in (a, b) or not all(subtract(a, b)) or len({*first, *second}) < 2 + 2 * level:
        return None
    return Given(first, second, x, ask)


def _with_mean(dice: Dice, centre: Vector, count: int) -> Matrix:
    points = [add(centre, dice.vector(2, -1, 1)) for _ in range(count - 1)]
    last = scale(S(count), centre)
    for point in points:
        last = subtract(last, point)
    return (*points, last)


def pose(given: Given) -> Problem:
    require_classes(given.first, given.second)
    a, c, x = centroid(given.first), centroid(given.second), given.x
    require(a != c, "first and second have the same mean, so every point is a tie.")
    w, b = scale(S(2), subtract(c, a)), squared_norm(a) - squared_norm(c)
    results: dict[str, Any] = {"w": w, "b": b}
    plot = classes_plot(given.first, given.second, Line(w, b, "f(x) = 0"), ("class 1", "class 2"))
    values = {"means": (a, c), "norms": (squared_norm(a), squared_norm(c)), "plot": plot}
    require(x or given.ask != "score", "ask=score needs x.")
    if x:
        require_size("x", x, len(a), "one for each feature")
        results["score"] = dot(w, x) + b
    slips = list(_slips(a, c, w, b))
    if given.ask == "function":
        return Problem(results, ("w", "b"), values, [Mistake(*slip) for slip in slips])
    if given.ask == "statements":
        return Problem(results, (), values, claims=list(_claims(w, b, x)))
    if x and given.ask == "score":
        mistakes = [Mistake(tag, dot(u, x) + v) for tag, (u, v) in slips]
        mistakes.append(Mistake("not-squared", manhattan(x, a) - manhattan(x, c)))
        return Problem(results, ("score",), values, mistakes)
    require(
        len(w) == 2 and w[1],
        "ask=crossing needs two features, and means of first and second that differ in x2.",
    )
    results["crossing"] = -b / w[1]
    mistakes = [Mistake(tag, -v / u[1]) for tag, (u, v) in slips if u[1]]
    mistakes += [Mistake("midpoint", (a[1] + c[1]) / 2)]
    if w[0]:
        mistakes += [
            Mistake("other-axis", -b / w[0]),
            Mistake("through-means", a[1] - a[0] * w[1] / w[0]),
        ]
    return Problem(results, ("crossing",), values, mistakes, places=2)


def _slips(
    a: Vector, c: Vector, w: Vector, b: Rational
) -> Iterator[tuple[str, tuple[Vector, Rational]]]:
    """The weights and constant that each slip leads to."""
    yield "reversed", (scale(S(-1), w), -b)
    yield "no-two", (scale(S.Half, w), b)
    yield "constant-sign", (w, -b)
    yield "cross-sign", (scale(S(-1), w), b)
    yield "no-constant", (w, S.Zero)
    yield "constants-added", (w, squared_norm(a) + squared_norm(c))
    yield "norm-of-difference", (w, squared_distance(a, c))
    yield "bracket", (scale(S(-2), add(a, c)), squared_norm(a) + squared_norm(c))


def _claims(w: Vector, b: Rational, x: Vector | None) -> Iterator[Claim]:
    verdicts = [
        ("linear", "form", True),
        ("quadratic", "form", False),
        ("midpoint", "passes", True),
        ("origin", "origin", b == 0),
    ]
    if len(w) == 2:
        verdicts += [("perpendicular", "passes", True), ("parallel", "passes", False)]
    for name, idea, right in verdicts:
        yield Claim((name, right), right, idea, ideas=frozenset([idea]))
    for name, point in (("zero", scale(S.Zero, w)), ("point", x if x and any(x) else None)):
        if point and (score := dot(w, point) + b):
            for label in (1, 2):
                right = label == (1 if score < 0 else 2)
                idea = "origin" if name == "zero" else name
                yield Claim(
                    ("side", right, point, label, score), right, "side", ideas=frozenset([idea])
                )
