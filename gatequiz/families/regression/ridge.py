"""Ridge regression without an intercept: the squared errors plus λ‖w‖²."""

from dataclasses import dataclass
from typing import Any, Literal

from sympy import Rational, S

from gatequiz.dice import Dice
from gatequiz.errors import BadInput, require
from gatequiz.families.common import require_size
from gatequiz.families.quantities import quotients, stated, values_of
from gatequiz.families.regression.common import determinant, require_table, solving_slips
from gatequiz.maths.linear import solve_linear
from gatequiz.maths.regression import Fit, fit, plus_diagonal, residuals
from gatequiz.maths.vectors import Matrix, Vector, add, squared_norm, subtract, total
from gatequiz.problem import Claim, Mistake, Problem, Settings


@dataclass(frozen=True)
class Given:
    points: Matrix
    y: Vector
    penalty: Rational | None = None
    w: Vector | None = None
    ask: Literal["weights", "loss", "penalty", "claims"] = "weights"


def draw(dice: Dice, settings: Settings) -> Given | None:
    ask, level = settings.ask, settings.difficulty
    two = (ask == "weights" and level == "hard") or (ask, level) == ("loss", "medium")
    count = 2 if level == "easy" or (ask, level) == ("loss", "medium") else 3
    points = dice.points(count, 2, -1, 2) if two else dice.points(count, 1, -2, 4)
    y, penalty = dice.vector(count, -3, 7), dice.number(1, 3 if two else 8)
    model = fit(points, y, False, penalty)
    if not model or not all(model.w) or not all(map(any, points)):
        return None
    if ask == "penalty":
        return Given(points, y, w=model.w, ask=ask) if model.w[0].q <= 5 else None
    if ask != "loss":
        return Given(points, y, penalty, ask=ask)
    if level == "hard":
        return Given(points, y, penalty, ask=ask) if model.w[0].q <= 2 else None
    w = tuple(dice.nonzero(-2, 3) for _ in points[0])
    if max(map(abs, residuals(points, y, w))) > 5:
        return None
    if squared_norm(w) % 2 == 0 and dice.chance(0.5):
        penalty /= 2  # the loss stays whole, so a lone fraction does not mark the key
    return Given(points, y, penalty, w, ask)


def pose(given: Given) -> Problem:
    points, y, ask = given.points, given.y, given.ask
    require_table("points", points, y)
    size = len(points[0])
    require(size == 1 or ask in ("weights", "loss"), f"ask={ask} needs points with one feature.")
    if given.w:
        require(ask in ("loss", "penalty"), "w goes with ask=loss or ask=penalty.")
        require_size("w", given.w, size, "one for each feature")
    penalty = _penalty(given)
    model = fit(points, y, False, penalty)
    if model is None and not given.w:
        raise BadInput("points has dependent columns, so penalty must be positive to fix weights.")

    w = model.w if model and not given.w else given.w or ()
    errors = residuals(points, y, w)
    sse, norm = squared_norm(errors), squared_norm(w)
    results = {"w": w, "penalty": penalty, "sse": sse, "loss": sse + penalty * norm}
    results |= {f"w{i}": weight for i, weight in enumerate(w, 1)}
    values: dict[str, Any] = {"norm": norm, "rows": list(zip(y, subtract(y, errors), errors))}
    if model:
        system = plus_diagonal(model.gram, penalty)
        values |= {"model": model, "system": system, "det": determinant(system)}
    if ask == "loss":
        return Problem(results, ("loss",), values, _loss_slips(errors, w, penalty))

    assert model is not None
    if ask == "penalty":
        return Problem(results, ("penalty",), values, _penalty_slips(model, penalty, len(y)))
    slips = _weight_slips(model, penalty, len(y))
    if ask == "claims":
        require(w[0] != 0, "These points and y give w = 0 for any penalty. Leave out ask=claims.")
        return Problem(results, ("w1",), values, claims=_claims(model, penalty, slips))
    return Problem(results, ("w",) if size > 1 else ("w1",), values, slips)


def _penalty(given: Given) -> Rational:
    """The λ that is given, or the one that leads to the given weight."""
    if given.ask != "penalty":
        require(given.penalty is not None, "Missing: penalty, the value of lambda.")
        require(S(given.penalty) >= 0, "penalty must not be negative.")
        return given.penalty
    require(given.penalty is None, "ask=penalty finds the penalty. Leave it out.")
    plain = fit(given.points, given.y, False)
    if not (given.w and plain and given.w[0] and plain.w[0] / given.w[0] >= 1):
        raise BadInput("ask=penalty needs w, not 0, between 0 and the least-squares weight.")
    return plain.moment[0] / given.w[0] - plain.gram[0][0]


def _weight_slips(model: Fit, penalty: Rational, count: int) -> list[Mistake]:
    gram, moment = model.gram, model.moment
    amounts = {
        "no-penalty": S.Zero,
        "subtracted-penalty": -penalty,
        "doubled-penalty": 2 * penalty,
        "halved-penalty": penalty / 2,
        "squared-penalty": penalty**2,
        "penalty-per-point": count * penalty,
    }
    system, everywhere = plus_diagonal(gram, penalty), (penalty,) * len(gram)
    solved = [(tag, solve_linear(plus_diagonal(gram, a), moment)) for tag, a in amounts.items()]
    solved += [
        ("penalty-everywhere", solve_linear(tuple(add(row, everywhere) for row in gram), moment)),
        ("penalty-on-the-right", solve_linear(gram, add(moment, everywhere))),
        *solving_slips(system, moment),
    ]
    return [Mistake(tag, w if len(w) > 1 else w[0]) for tag, w in solved if w]


def _loss_slips(errors: Vector, w: Vector, penalty: Rational) -> list[Mistake]:
    sse, norm, count = squared_norm(errors), squared_norm(w), len(errors)
    losses = {
        "no-penalty": sse,
        "absolute-weights": sse + penalty * total(map(abs, w)),
        "forgot-lambda": sse + norm,
        "mean-error": sse / count + penalty * norm,
        "absolute-errors": total(map(abs, errors)) + penalty * norm,
        "penalty-per-point": sse + count * penalty * norm,
        "squared-penalty": sse + penalty**2 * norm,
        "squared-the-sum": sse + penalty * total(w) ** 2,
        "doubled-penalty": sse + 2 * penalty * norm,
    }
    return [Mistake(*slip) for slip in losses.items()]


def _penalty_slips(model: Fit, penalty: Rational, count: int) -> list[Mistake]:
    return quotients(
        ("whole-denominator", model.moment[0], model.w[0]),
        ("doubled-penalty", penalty, 2),
        ("halved-penalty", 2 * penalty, 1),
        ("penalty-per-point", penalty, count),
    )


def _claims(model: Fit, penalty: Rational, slips: list[Mistake]) -> list[Claim]:
    ((sxx,),) = model.gram
    return [
        *stated("weight", model.w[0], values_of(slips)),
        *stated("half", sxx + 2 * penalty, [2 * penalty, 2 * (sxx + penalty)]),
        *stated("ratio", sxx / (sxx + penalty), [penalty / (sxx + penalty), 1 / (1 + penalty)]),
        # These three share an idea, so that at least two options need the data.
        *stated("shrink", "nearer to", ["farther from"], "trend"),
        *stated("error", "larger", ["smaller"], "trend"),
        *stated("limit", "tends", ["reaches"], "trend"),
        *stated("repeat", "halving", ["doubling"]),
    ]
