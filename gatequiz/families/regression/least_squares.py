"""The least-squares line for one feature, with an intercept or through the origin."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from sympy import Rational, S

from gatequiz.dice import Dice
from gatequiz.errors import BadInput, require
from gatequiz.families.quantities import compared, quotients, rounded, stated
from gatequiz.families.regression.common import line_plot, require_table
from gatequiz.maths.regression import Fit, column, fit, residuals
from gatequiz.maths.vectors import Vector, dot, squared_norm, total
from gatequiz.problem import Claim, Mistake, Problem, Settings


@dataclass(frozen=True)
class Given:
    x: Vector
    y: Vector
    intercept: bool = True
    at: Rational | None = None
    ask: Literal["line", "slope", "intercept", "prediction", "claims"] = "line"


def draw(dice: Dice, settings: Settings) -> Given | None:
    count = {"easy": 3, "medium": dice.integer(3, 4), "hard": 5}[settings.difficulty]
    origin = {"easy": 1, "medium": 0.3, "hard": 0}[settings.difficulty]
    intercept = settings.ask not in ("slope", "prediction") or not dice.chance(origin)
    x = tuple(map(S, sorted(dice.sample(range(-1, 7) if intercept else range(-3, 5), count))))
    trend, level = dice.nonzero(-2, 2), dice.number(-2, 6) if intercept else 0
    y = [trend * u + level + dice.number(-3, 3) for u in x]
    if intercept:
        # Whole means keep the deviations whole.
        y[dice.integer(0, count - 1)] -= total(y) % count
        if total(x) % count or total(x) == 0:
            return None
    line = fit(column(x), tuple(y), intercept)
    if not line or line.w[0] == 0 or max(map(abs, y)) > 10:
        return None
    if not any(residuals(column(x), tuple(y), line.w, line.b)):
        return None  # points on one line need no least squares
    at = dice.choice([S(u) for u in range(2, 9) if u not in x])
    return Given(x, tuple(y), intercept, at if settings.ask == "prediction" else None, settings.ask)


def pose(given: Given) -> Problem:
    x, y, ask = given.x, given.y, given.ask
    require_table("x", column(x), y)
    require(ask != "prediction" or given.at is not None, "ask=prediction needs at, a value of x.")
    require(
        given.intercept or ask not in ("intercept", "claims"),
        f"ask={ask} is about a line with an intercept. Leave out intercept=no.",
    )
    line = fit(column(x), y, given.intercept)
    if line is None:
        raise BadInput(f"Every x is {x[0]}, so all slopes fit equally well. Give another x.")

    (w,), b = line.w, line.b
    results = {"slope": w, "intercept": b}
    if given.at is not None:
        results["prediction"] = w * given.at + b
    dx, dy = tuple(u - line.centre[0] for u in x), tuple(v - line.level for v in y)
    slips = list(_slips(given, line, squared_norm(dy)))
    rough = rounded(w)
    return Problem(
        results,
        ("slope", "intercept") if ask in ("line", "claims") else (ask,),
        values={
            "line": line,
            "rows": [(u, v, u * v, u * u) for u, v in zip(dx, dy)],
            "first_fitted": w * x[0] + b,
            "plot": line_plot(x, y, w, b),
        },
        mistakes=[Mistake(tag, _asked(given, *slip)) for tag, *slip in slips if ask != "claims"],
        claims=_claims(given, line, slips) if ask == "claims" else (),
        near=[_asked(given, rough, line.intercept_for((rough,)))],
    )


def _asked(given: Given, w: Rational, b: Rational) -> Any:
    if given.ask == "prediction":
        return w * given.at + b
    return {"slope": w, "intercept": b}.get(given.ask, (w, b))


def _slips(given: Given, line: Fit, syy: Rational) -> Iterator[tuple[str, Rational, Rational]]:
    """The slope and intercept that each slip leads to."""
    x, y = given.x, given.y
    (w,), (sxy,), ((sxx,),), (mean_x,) = line.w, line.moment, line.gram, line.centre
    ends = min(zip(x, y)), max(zip(x, y))
    slopes = [
        ("swapped-variables", sxy, syy),
        ("upside-down", sxx, sxy),
        ("ratio-of-totals", total(y), total(x)),
        ("end-points", ends[1][1] - ends[0][1], ends[1][0] - ends[0][0]),
    ]
    if given.intercept:
        yield "intercept-sign", w, line.level + w * mean_x
        yield "mean-as-intercept", w, line.level
        yield "forgot-intercept", w, S.Zero
        yield "swapped-means", w, mean_x - w * line.level
        slopes.insert(0, ("forgot-centring", dot(x, y), dot(x, x)))
        slopes += [("covariance-alone", sxy, len(x)), ("divided-once", sxy * len(x), sxx)]
    else:
        if free := fit(column(x), y, True):
            yield "fitted-intercept", free.w[0], free.b
        slopes.append(("dropped-signs", total(abs(u * v) for u, v in zip(x, y)), sxx))
        slopes.append(("squared-the-sum", sxy, total(x) ** 2))
    for tag, slope in quotients(*slopes):
        yield tag, slope, line.intercept_for((slope,))


def _claims(given: Given, line: Fit, slips: list[tuple[str, Rational, Rational]]) -> list[Claim]:
    (w,), b = line.w, line.b
    side = compared(given.y[0], w * given.x[0] + b)
    claims = [
        *stated("slope", w, [slope for _, slope, _ in slips]),
        *stated("intercept", b, [intercept for _, _, intercept in slips]),
        *stated("side", side, ("greater", "less")),
        *stated("shift", "y", ["x"] if w != 0 else [], "change"),
        *stated("mean-point", "same", ["changes"]),
    ]
    if w != 0:
        claims += stated("stretch", "halves", ["doubles"], "change")
    return claims
