"""Least squares on several features, by the normal equations."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from sympy import Rational, S

from gatequiz.dice import Dice
from gatequiz.errors import BadInput, require
from gatequiz.families.common import require_size
from gatequiz.families.quantities import rounded, stated
from gatequiz.families.regression.common import determinant, require_table, solving_slips
from gatequiz.maths.linear import centred
from gatequiz.maths.regression import Fit, fit, residuals
from gatequiz.maths.vectors import Matrix, Vector, add, centroid, dot, scale, total
from gatequiz.problem import Claim, Mistake, Problem, Settings


@dataclass(frozen=True)
class Given:
    points: Matrix
    y: Vector
    intercept: bool = True
    at: Vector | None = None
    index: int = 1
    ask: Literal["weights", "weight", "prediction", "claims"] = "weights"


def draw(dice: Dice, settings: Settings) -> Given | None:
    hard, easy = settings.difficulty == "hard", settings.difficulty == "easy"
    points = dice.points(3, 2, 0 if easy else -1, 1 if easy else 2)
    y = dice.vector(3, -2, 7)
    if hard:
        # A fourth row makes the means whole.
        points = (*points, scale(S(-3), centroid(points)))
        shift = dice.vector(2, 0, 2)
        points = tuple(add(point, shift) for point in points)
        y = (*y, 4 * dice.number(1, 4) - total(y))
    model = fit(points, y, hard)
    if not model or len(set(points)) < len(points) or not all(model.w) or abs(y[-1]) > 9:
        return None
    if not all(map(any, points)) or S(determinant(model.gram)) > 36 or not model.gram[0][1]:
        return None
    if not any(residuals(points, y, model.w, model.b)) or max(map(abs, model.w)) > 6:
        return None
    at = (dice.nonzero(-2, 4), dice.nonzero(-2, 4)) if settings.ask == "prediction" else None
    index = dice.integer(1, 2) if settings.ask == "weight" else 1
    return None if at in points else Given(points, y, hard, at, index, settings.ask)


def pose(given: Given) -> Problem:
    points, y, ask = given.points, given.y, given.ask
    require_table("points", points, y)
    size = len(points[0])
    require(1 <= given.index <= size, f"index must be from 1 to {size}.")
    require(ask != "prediction" or given.at, "ask=prediction needs at, a point.")
    require(ask != "claims" or size == 2, "ask=claims needs points with two features.")
    model = fit(points, y, given.intercept)
    if model is None:
        columns = "its columns and a column of ones" if given.intercept else "its columns"
        raise BadInput(
            f"points: {columns} are linearly dependent, so the normal equations are singular "
            "and many sets of weights fit equally well. Drop a column or add points."
        )

    results: dict[str, Any] = {"w": model.w, "b": model.b}
    results |= {f"w{i}": weight for i, weight in enumerate(model.w, 1)}
    if given.at:
        require_size("at", given.at, size, "one for each feature")
        results["prediction"] = dot(model.w, given.at) + model.b
    errors = residuals(points, y, model.w, model.b)
    slips = list(_slips(given, model))
    rough = tuple(map(rounded, model.w))
    asks = {"weight": (f"w{given.index}",), "prediction": ("prediction",)}
    return Problem(
        results,
        asks.get(ask, ("w",)),
        values={
            "model": model,
            "design": centred(points) if given.intercept else points,
            "det": determinant(model.gram),
            "errors": errors,
            "error_sum": total(errors),
        },
        mistakes=[Mistake(tag, _asked(given, *slip)) for tag, *slip in slips if ask != "claims"],
        claims=_claims(model, slips, errors) if ask == "claims" else (),
        near=[_asked(given, rough, b) for b in (model.b, model.intercept_for(rough))],
    )


def _asked(given: Given, w: Vector, b: Rational) -> Any:
    if given.ask == "prediction" and given.at:
        return dot(w, given.at) + b
    return w[given.index - 1] if given.ask == "weight" else w


def _slips(given: Given, model: Fit) -> Iterator[tuple[str, Vector, Rational]]:
    for tag, w in solving_slips(model.gram, model.moment):
        yield tag, w, model.intercept_for(w)
    yield "swapped-weights", model.w[::-1], model.b
    yield "right-side-alone", model.moment, model.intercept_for(model.moment)
    if given.intercept and (plain := fit(given.points, given.y, False)):
        yield "no-intercept", plain.w, plain.b


def _claims(model: Fit, slips: list[tuple[str, Vector, Rational]], errors: Vector) -> list[Claim]:
    return [
        *stated("w1", model.w[0], [w[0] for _, w, _ in slips]),
        *stated("w2", model.w[1], [w[1] for _, w, _ in slips]),
        *stated("sum", total(errors) == 0, (True, False), "residuals"),
        *stated("exact", not any(errors), (True, False), "residuals"),
        *stated("orthogonal", "feature", ["target"] if any(errors) else []),
        *stated("third", "singular", ["better"]),
    ]
