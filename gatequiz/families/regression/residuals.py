"""How well a line fits: its residuals, their mean square and R²."""

from dataclasses import dataclass
from typing import Any, Literal

from sympy import Rational, S

from gatequiz.dice import Dice
from gatequiz.errors import BadInput, require
from gatequiz.families.quantities import quotients, stated, values_of
from gatequiz.families.regression.common import line_plot, require_table
from gatequiz.maths.regression import column, fit, residuals
from gatequiz.maths.vectors import Vector, dot, mean, squared_norm, subtract, total
from gatequiz.problem import Claim, Mistake, Problem, Settings


@dataclass(frozen=True)
class Given:
    x: Vector
    y: Vector
    w: Rational | None = None
    b: Rational | None = None
    ask: Literal["r2", "mse", "missing", "claims"] = "r2"


def draw(dice: Dice, settings: Settings) -> Given | None:
    count = {"easy": 3, "medium": 4, "hard": 5}[settings.difficulty]
    x = tuple(map(S, sorted(dice.sample(range(7), count))))
    w, b = dice.nonzero(-2, 2), dice.nonzero(-3, 8)
    errors = dice.vector(count, -3, 3)
    if settings.ask in ("r2", "missing") or (settings.ask == "claims" and dice.chance(0.5)):
        errors = (*errors[:-2], *_last_two(x, errors[:-2]))
    y = tuple(w * u + b + error for u, error in zip(x, errors))
    if not any(errors) or any(error.q != 1 or abs(error) > 6 for error in errors):
        return None
    if settings.ask == "missing":
        return Given(x, y, ask="missing")
    if max(map(abs, y)) > 12 or (settings.ask != "mse" and mean(y).q > 1):
        return None
    return Given(x, y, w, b, settings.ask)


def _last_two(x: Vector, known: Vector) -> Vector:
    """The residuals that make the sums of e and of xe zero, as least squares does."""
    p = (dot(x[:-2], known) - x[-1] * total(known)) / (x[-1] - x[-2])
    return p, -total(known) - p


def pose(given: Given) -> Problem:
    x, y, ask = given.x, given.y, given.ask
    require_table("x", column(x), y)
    require(given.w is not None or given.b is None, "b needs w. Give both, or neither to fit them.")
    if ask == "missing":
        require(given.w is None, "ask=missing is about the least-squares line. Leave out w and b.")
        require(
            len(x) > 2 and x[-1] != x[-2], "x needs three values or more, the last two unequal."
        )
    best = fit(column(x), y, True)
    if given.w is not None:
        w, b = given.w, given.b or S.Zero
    elif best:
        w, b = best.w[0], best.b
    else:
        raise BadInput(f"Every x is {x[0]}, so no one line fits best. Give w and b, or another x.")

    errors = residuals(column(x), y, (w,), b)
    fitted, level = subtract(y, errors), mean(y)
    deviations = tuple(v - level for v in y)
    sse, sst = squared_norm(errors), squared_norm(deviations)
    require(sst or ask == "mse", "Every y is the same, so R squared is undefined. Try ask=mse.")
    results: dict[str, Any] = {"residuals": errors, "sse": sse, "mse": sse / len(x)}
    if sst:
        results["r2"] = 1 - sse / sst
    if ask == "missing":
        results["missing"] = errors[-2]
    slips = _slips(x, y, errors, sst)
    optimal = total(errors) == 0 and dot(x, errors) == 0
    return Problem(
        results,
        ("r2",) if ask == "claims" else (ask,),
        values={
            "slope": w,
            "intercept": b,
            "rows": [(u, v, f, e, e * e) for u, v, f, e in zip(x, y, fitted, errors)],
            "level": level,
            "deviations": deviations,
            "sst": sst,
            "sums": (total(errors), dot(x, errors)),
            "known_sums": (total(errors[:-2]), dot(x[:-2], errors[:-2])),
            "optimal": optimal,
            "plot": None if ask == "missing" else line_plot(x, y, w, b, gaps=True),
        },
        mistakes=slips.get(ask, ()),
        claims=_claims(results, slips, optimal) if ask == "claims" else (),
    )


def _slips(x: Vector, y: Vector, errors: Vector, sst: Rational) -> dict[str, list[Mistake]]:
    n, sse, sizes = len(x), squared_norm(errors), total(map(abs, errors))
    known, raw = total(errors[:-2]), squared_norm(y)
    r2 = quotients(
        ("unexplained-share", sse, sst),
        ("uncentred-total", raw - sse, raw),
        ("mean-over-sum", sst - sse / n, sst),
        ("sum-over-mean", sst - sse * n, sst),
        ("absolute-errors", sst - sizes, sst),
        ("over-explained", sst - 2 * sse, sst - sse),
        ("adjusted", sst * (n - 2) - sse * (n - 1), sst * (n - 2)),
        ("squared-again", (sst - sse) ** 2, sst**2),
    )
    return {
        "r2": [slip for slip in r2 if 0 < slip.value < 1],
        "mse": quotients(
            ("forgot-to-divide", sse, 1),
            ("absolute-errors", sizes, n),
            ("divided-by-less", sse, n - 1),
            ("halved", sse, 2 * n),
            ("squared-the-sum", total(errors) ** 2, n),
            ("about-the-mean", sst, n),
        ),
        "missing": quotients(
            ("sum-alone", -known, 1),
            ("shared-equally", -known, 2),
            ("other-residual", errors[-1], 1),
        ),
    }


def _claims(results: dict[str, Any], slips: dict[str, list[Mistake]], optimal: bool) -> list[Claim]:
    errors = results["residuals"]
    above, below = sum(e.p > 0 for e in errors), sum(e.p < 0 for e in errors)
    return [
        *stated("r2", results["r2"], values_of(slips["r2"])),
        *stated("mse", results["mse"], values_of(slips["mse"])),
        *stated("residual", errors[0], [-errors[0]]),
        *stated("above", above, [below, len(errors) - below]),
        *stated("optimal", optimal, (True, False)),
    ]
