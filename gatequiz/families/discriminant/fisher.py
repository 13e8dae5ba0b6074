"""Fisher's direction for two classes, its criterion, and the equations that it satisfies."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import Any, Literal

from sympy import S

from gatequiz.dice import Dice
from gatequiz.errors import BadInput, require
from gatequiz.families.common import require_size
from gatequiz.families.discriminant.common import classes_plot, require_classes
from gatequiz.families.quantities import quotients, require_short, rounded
from gatequiz.figures import Line
from gatequiz.maths.linear import inverse, is_positive_definite, scatter
from gatequiz.maths.vectors import (
    Matrix,
    Vector,
    add,
    apply,
    centroid,
    dot,
    scale,
    simplest,
    squared_norm,
    subtract,
    total,
    transpose,
    vector,
)
from gatequiz.notation import fixed
from gatequiz.problem import Claim, Mistake, Problem, Settings

MAX_FEATURES = 6


@dataclass(frozen=True)
class Given:
    first: Matrix
    second: Matrix
    within: Matrix | None = None
    u: Vector | None = None
    ask: Literal["direction", "criterion", "best", "equation"] = "direction"


def draw(dice: Dice, settings: Settings) -> Given | None:
    a, b = dice.points(2, 2, 0, 5)
    u = (dice.number(1, 3), dice.nonzero(-2, 2)) if settings.ask == "criterion" else None
    if settings.difficulty == "hard":
        # Two points on opposite sides of each mean keep the scatter matrices whole.
        first, second = (
            (add(centre, step), subtract(centre, step))
            for centre, step in zip((a, b), dice.points(2, 2, -2, 2))
        )
        given = Given(first, second, None, u, settings.ask)
        if len({*first, *second}) < 4:
            return None
    else:
        cross = S.Zero if settings.difficulty == "easy" else dice.nonzero(-2, 2)
        within: Matrix = ((dice.number(1, 6), cross), (cross, dice.number(1, 6)))
        given = Given((a,), (b,), within, u, settings.ask)
    # If the means differ along an eigenvector, ignoring the scatter gives the right answer too.
    gap = subtract(a, b)
    within = _within(given)
    return (
        given if is_positive_definite(within) and not _parallel(apply(within, gap), gap) else None
    )


def _within(given: Given) -> Matrix:
    return given.within or tuple(map(add, scatter(given.first), scatter(given.second)))


def _parallel(u: Vector, v: Vector) -> bool:
    return all(u[i] * v[j] == u[j] * v[i] for i, j in combinations(range(len(u)), 2))


def _check(given: Given) -> None:
    require_classes(given.first, given.second)
    size = len(given.first[0])
    require(2 <= size <= MAX_FEATURES, f"first must have from 2 to {MAX_FEATURES} features.")
    if within := given.within:
        require_short("within", within)
        require(
            len(given.first + given.second) == 2, "With within, first and second are the two means."
        )
        require([len(row) for row in within] == [size] * size, f"within must be {size} by {size}.")
        require(
            within == transpose(within) and is_positive_definite(within),
            "within must be symmetric and positive definite; a singular one has no inverse.",
        )
    require((given.ask == "criterion") == bool(given.u), "u and ask=criterion go together.")
    if given.u:
        require_size("u", given.u, size, "one for each feature")
        require(any(given.u), "u cannot be the zero vector.")


def pose(given: Given) -> Problem:
    _check(given)
    a, b, within = centroid(given.first), centroid(given.second), _within(given)
    gap, inverted = subtract(a, b), inverse(within)
    values: dict[str, Any] = {"means": (a, b), "gap": gap, "sw": within, "inverted": inverted}
    if not given.within:
        values["scatters"] = (scatter(given.first), scatter(given.second))
    if given.u:
        return _criterion(given.u, gap, within, inverted, values)
    require(any(gap), "first and second have the same mean, so no direction separates the means.")
    if inverted is None:
        raise BadInput(
            "The within-class scatter of first and second is singular, so it has no inverse. "
            "Give more points, or the two means and within."
        )
    solved = apply(inverted, gap)
    direction, best = simplest(solved), dot(gap, solved)
    results: dict[str, Any] = {"direction": direction, "best": best}
    values["solved"] = solved
    if not given.within:
        along = (-direction[1], direction[0])
        line = Line(along, -dot(along, add(a, b)[:2]) / 2, "Fisher's direction", dashed=True)
        values["plot"] = classes_plot(given.first, given.second, line, ("class 1", "class 2"))
    if given.ask == "equation":
        return Problem(results, (), values, claims=list(_claims(within, inverted, gap, direction)))
    near = []
    if given.ask == "best":
        stretched = dot(gap, apply(within, gap))
        slips = {
            "mean-gap": squared_norm(gap) ** 2 / stretched,
            "no-scatter": squared_norm(gap),
            "no-inverse": stretched,
            "diagonal-only": total(gap[i] ** 2 / row[i] for i, row in enumerate(within)),
            "numerator-only": best**2,
        }
        # A student may write the inverse in decimals.
        near = [rounded(dot(gap, apply(tuple(map(vector, fixed(inverted, 3))), gap)))]
    else:
        slips = {t: simplest(v) for t, v in _wrong_directions(within, inverted, a, b) if any(v)}
    mistakes = [Mistake(*slip) for slip in slips.items()]
    return Problem(results, (given.ask,), values, mistakes, places=2, near=near)


def _criterion(
    u: Vector, gap: Vector, within: Matrix, inverted: Matrix | None, values: dict[str, Any]
) -> Problem:
    """The value in one direction, which needs no inverse."""
    spread = apply(within, u)
    top, bottom = dot(u, gap), dot(u, spread)
    require(bottom, "The classes have no scatter along u, so J(u) divides by 0.")
    slips = quotients(
        ("not-squared", abs(top), bottom),
        ("diagonal-only", top**2, total(u[i] ** 2 * row[i] for i, row in enumerate(within))),
        ("no-scatter", top**2, squared_norm(u)),
        ("squared-below", top**2, bottom**2),
        ("upside-down", bottom, top**2),
    )
    if inverted:
        slips.append(Mistake("gave-best", dot(gap, apply(inverted, gap))))
        slips.append(Mistake("inverse-below", top**2 / dot(u, apply(inverted, u))))
    values = values | {"top": top, "bottom": bottom, "spread": spread}
    return Problem({"criterion": top**2 / bottom}, ("criterion",), values, slips, places=2)


def _wrong_directions(
    within: Matrix, inverted: Matrix, a: Vector, b: Vector
) -> Iterator[tuple[str, Vector]]:
    gap = subtract(a, b)
    yield "mean-gap", gap
    yield "no-inverse", apply(within, gap)
    yield "diagonal-only", tuple(gap[i] / row[i] for i, row in enumerate(within))
    yield "means-added", apply(inverted, add(a, b))
    if len(gap) == 2:
        (p, q), (_, r) = within
        across, up = apply(inverted, gap)
        yield "kept-signs", apply(((r, q), (q, p)), gap)
        yield "kept-diagonal", apply(((p, -q), (-q, r)), gap)
        yield "boundary", (-up, across)


def _claims(within: Matrix, inverted: Matrix, gap: Vector, u: Vector) -> Iterator[Claim]:
    """Each side of an equation is a word: W, I and B are S_W, its inverse and S_B; d is the gap."""
    matrices = {"W": within, "I": inverted, "B": tuple(scale(entry, gap) for entry in gap)}

    def side(word: str) -> Vector:
        return apply(matrices[word[0]], side(word[1:])) if word[1:] else {"u": u, "d": gap}[word]

    # Equations that are one rearrangement apart share an idea.
    groups = (
        ("IBu=u", "Bu=Wu", "BIu=u"),
        ("u=Id", "Wu=d", "u=Wd", "Iu=d"),
        ("Bu=d", "Bu=u", "u=d"),
        ("WBu=u", "Bu=Iu"),
        ("Wu=u",),
    )
    for group in groups:
        for equation in group:
            words = equation.split("=")
            left, right = map(side, words)
            holds = any(left) and _parallel(left, right)
            yield Claim((*words, left, right, holds), holds, "equation", ideas=frozenset(group[:1]))
