"""The first principal direction of two features, from points or their covariance matrix."""

from dataclasses import dataclass
from typing import Any, Literal

from sympy import S

from gatequiz.dice import Dice
from gatequiz.errors import require
from gatequiz.families.pca.common import draw_covariance, require_covariance
from gatequiz.families.quantities import quotients, require_short, stated, values_of
from gatequiz.figures import Line, Plot, Point
from gatequiz.maths import pca
from gatequiz.maths.linear import centred, scatter
from gatequiz.maths.vectors import Matrix, Vector, add, centroid, scale, simplest
from gatequiz.problem import Claim, Mistake, Problem, Settings


@dataclass(frozen=True)
class Given:
    points: Matrix = ()
    covariance: Matrix = ()
    ask: Literal["direction", "slope", "variance", "claims"] = "direction"


def draw(dice: Dice, settings: Settings) -> Given | None:
    if settings.difficulty == "medium":
        return Given(covariance=draw_covariance(dice), ask=settings.ask)
    if settings.difficulty == "easy":
        # Points on one line, whose direction can be seen without any eigenvalue.
        step = (dice.number(1, 3), dice.nonzero(-3, 3))
        places = dice.choice(((-1, 1), (-2, -1, 1, 2), (-2, -1, 0, 1, 2)))
        offsets = tuple(scale(S(t), step) for t in places)
    else:
        offsets = dice.points(3, 2, -3, 3)
        offsets = (*offsets, scale(S(-3), centroid(offsets)))
        spread = scatter(offsets)
        if spread[0][1] % 2:
            return None  # a covariance in quarters makes the determinant long to work out
        smaller = pca.eigenvalues(spread)[1]
        if not (smaller.is_Rational and smaller and spread[0][1]) or len(set(offsets)) < 4:
            return None
    if max(abs(entry) for offset in offsets for entry in offset) > 4:
        return None
    centre = dice.vector(2, 1, 5)
    return Given(tuple(sorted(add(centre, offset) for offset in offsets)), ask=settings.ask)


def pose(given: Given) -> Problem:
    points, rows, ask = given.points, given.covariance, given.ask
    name = "points" if points else "covariance"
    require(bool(points) != bool(rows), "Give points or covariance, but not both.")
    require_short(name, points or rows)
    if points:
        require(set(map(len, points)) == {2}, 'points must have two features, as in "1,2;3,5".')
        rows = tuple(scale(S.One / len(points), row) for row in scatter(points))
    require_covariance(rows)

    (a, b), (_, d) = rows
    roots, centre = pca.eigenvalues(rows), centroid(points) if points else ()
    results: dict[str, Any] = {"variance": roots[0], "eigenvalues": roots}
    values = {
        "rows": rows,
        "trace": a + d,
        "det": a * d - b * b,
        "centre": centre,
        "offsets": centred(points) if points else (),
        "plot": None,
    }
    if roots[0] == roots[1]:
        require(
            ask == "variance",
            f"{name}: the two eigenvalues are equal, so all directions have the same variance, "
            f"{a}, and none comes first.",
        )
        return Problem(results, (ask,), values)

    results["direction"] = direction = pca.eigenvector(rows, roots[0])
    require(direction[0] or ask != "slope", f"{name}: the direction is vertical, with no slope.")
    if direction[0]:
        results["slope"] = direction[1] / direction[0]
    wrong = _directions(rows, direction, centre)
    slips = {
        "direction": wrong,
        "slope": quotients(*((tag, v[1], v[0]) for tag, v in wrong)),
        "variance": _variances(rows, roots, len(points)),
    }
    values |= {
        "equation": (a - roots[0], b),
        "second": pca.eigenvector(rows, roots[1]),
        "plot": _plot(points, centre, direction),
    }
    if ask == "claims":
        return Problem(results, ("direction",), values, claims=_claims(results, values, slips))
    return Problem(results, (ask,), values, slips[ask])


def _directions(rows: Matrix, right: Vector, centre: Vector) -> list[Mistake]:
    """Each in its simplest form, so that two options are never the same line."""
    (a, b), (_, d) = rows
    p, q = right
    slips = [("mirrored", (p, -q))]
    if q.is_Rational:
        slips = [("second-direction", (-q, p)), ("swapped-entries", (q, p)), *slips]
    slips += [("used-variances", (a, d)), ("regression-line", (a, b))]
    if a != d:
        slips.append(("widest-feature", (S.One, S.Zero) if a > d else (S.Zero, S.One)))
    if centre:
        slips.append(("towards-the-mean", (centre[0], centre[1])))
    return [Mistake(tag, simplest(v)) for tag, v in slips if any(v)]


def _variances(rows: Matrix, roots: Vector, count: int) -> list[Mistake]:
    (a, b), (_, d) = rows
    slips = [
        ("smaller-eigenvalue", roots[1], 1),
        ("largest-diagonal", max(a, d), 1),
        ("whole-variance", a + d, 1),
        ("forgot-to-halve", 2 * roots[0], 1),
        ("row-sum", max(a, d) + abs(b), 1),
        ("half-the-trace", a + d, 2),
    ]
    if count:
        slips[:0] = [("divided-by-less", roots[0] * count, count - 1)]
        slips[:0] = [("forgot-to-divide", roots[0] * count, 1)]
    return quotients(*slips)


def _claims(results: dict[str, Any], values: dict[str, Any], slips: dict[str, Any]) -> list[Claim]:
    larger, smaller = results["eigenvalues"]
    (a, b), (_, d) = values["rows"]
    return [
        *stated("direction", results["direction"], values_of(slips["direction"])),
        *stated("second", values["second"], [results["direction"]], "direction"),
        *stated("variance", larger, values_of(slips["variance"])),
        *stated("lost", smaller, [min(a, d), larger], "variance"),
        *stated("correlation", S.Zero, [b]),
        *stated("shift", "same", ["turns"]),
        *stated("total", a + d, [a + d + 2 * b, larger]),
    ]


def _plot(points: Matrix, centre: Vector, direction: Vector) -> Plot | None:
    if not 0 < len(points) <= 30:
        return None
    normal = (-direction[1], direction[0])
    line = Line(normal, -normal[0] * centre[0] - normal[1] * centre[1], "first principal axis")
    return Plot(tuple(map(Point, dict.fromkeys(points))), (line,))
