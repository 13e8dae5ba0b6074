"""What a logistic model says: a probability, its odds, and where it crosses a threshold."""

from dataclasses import dataclass
from typing import Any, Literal

from sympy import Rational, S, exp, log

from gatequiz.dice import Dice
from gatequiz.errors import require
from gatequiz.families.common import require_features, require_size
from gatequiz.families.quantities import compared, rounded, stated
from gatequiz.families.regression.common import MAX_SCORE, require_score
from gatequiz.maths.activations import sigmoid
from gatequiz.maths.vectors import Vector, dot
from gatequiz.problem import Claim, Mistake, Problem, Settings

THRESHOLDS = tuple(Rational(percent, 100) for percent in (10, 20, 25, 30, 40, 60, 70, 75, 80, 90))


@dataclass(frozen=True)
class Given:
    w: Vector
    b: Rational = S.Zero
    x: Vector = ()
    p: Rational = S.Half
    change: Rational = S.One
    ask: Literal["probability", "odds", "shift", "boundary", "claims"] = "probability"


def draw(dice: Dice, settings: Settings) -> Given | None:
    ask, level = settings.ask, settings.difficulty
    size, unit = (2, 1) if level == "easy" else (dice.integer(2, 3), dice.choice((2, 5, 10)))
    w = tuple(dice.nonzero(-5, 5) / unit for _ in range(size))
    x, b = tuple(dice.nonzero(-3, 4) for _ in range(size)), dice.nonzero(-4, 4)
    if ask == "shift":
        change = dice.choice((2, 3, -1, -2))
        fits = abs(w[0] * change) <= 2
        return Given(w, b, p=dice.choice(THRESHOLDS), change=S(change), ask=ask) if fits else None
    if ask == "boundary":
        p = dice.choice(THRESHOLDS) if level == "hard" else S.Half
        return Given(w, b, x[:-1], p, ask=ask) if 4 * abs(w[-1]) >= 1 else None
    return Given(w, b, x, ask=ask) if 0 < abs(dot(w, x) + b) <= 2 else None


def pose(given: Given) -> Problem:
    require_features("w", given.w)
    require(0 < given.p < 1, "p must lie strictly between 0 and 1.")
    if given.ask == "boundary":
        return _boundary(given)
    if given.ask == "shift":
        return _shift(given)
    require_size("x", given.x, len(given.w), "one for each weight")
    z = dot(given.w, given.x) + given.b
    require_score(z, "The score of x")
    results = {"score": z, "probability": sigmoid(z), "odds": exp(z)}
    values = {"decay": exp(-z)}
    if given.ask == "claims":
        return Problem(results, ("probability",), values, claims=_claims(given, z))

    asked: Any = exp if given.ask == "odds" else sigmoid
    scores = {
        "other-class": -z,
        "forgot-bias": z - given.b,
        "bias-sign": z - 2 * given.b,
        "forgot-x": sum(given.w, given.b),
    }
    mistakes = [Mistake(tag, asked(slip)) for tag, slip in scores.items() if abs(slip) <= 4]
    if given.ask == "odds":
        mistakes.append(Mistake("probability-for-odds", sigmoid(z)))
        if z > 0:
            mistakes.append(Mistake("log-odds", z))
        return Problem(results, ("odds",), values, mistakes, places=2)
    if z < 0:
        mistakes.append(Mistake("odds-for-probability", exp(z)))
    mistakes.append(Mistake("sigmoid-slope", sigmoid(z) * sigmoid(-z)))
    near = [1 / (1 + rounded(exp(-z)))]
    return Problem(results, ("probability",), values, mistakes, places=2, near=near)


def _shift(given: Given) -> Problem:
    """The probability after the first feature moves, from the probability before."""
    p, gain = given.p, given.w[0] * given.change
    require_score(gain, "The first of w times change")
    odds, factor = p / (1 - p), exp(gain)

    def after(ratio: Any) -> Any:
        return 1 / (1 + 1 / (odds * ratio))

    slips = [
        ("other-direction", after(1 / factor)),
        ("scaled-probability", p * factor),
        ("added-to-probability", p + gain),
        ("forgot-start", sigmoid(gain)),
        ("probability-as-score", sigmoid(p + gain)),
        ("odds-for-probability", odds * factor),
    ]
    if abs(given.w[0]) <= MAX_SCORE:
        slips.insert(1, ("one-unit", after(exp(given.w[0]))))
    return Problem(
        {"factor": factor, "odds": odds * factor, "probability": after(factor)},
        ("probability",),
        {"gain": gain, "old_odds": odds},
        [Mistake(tag, value) for tag, value in slips if 0 < rounded(value) < 1],
        places=2,
        near=[1 - 1 / (1 + rounded(odds, k) * rounded(factor, k)) for k in (2, 3)],
    )


def _boundary(given: Given) -> Problem:
    """The value of the last feature at which the probability is p."""
    *others, last = given.w
    require_size("x", given.x, len(others), "for all the features but the last")
    require(last != 0, "The last of w is 0, so the last feature cannot move the probability.")
    p, b = given.p, given.b
    rest, logit = dot(tuple(others), given.x) + b, log(p / (1 - p))
    slips = [
        ("forgot-bias", (logit - rest + b) / last),
        ("moved-sign", (logit + rest) / last),
        ("probability-as-score", (p - rest) / last),
        ("forgot-weight", logit - rest),
        ("bias-sign", (logit - rest + 2 * b) / last),
        ("zero-score", -rest / last),
        ("other-class", (-logit - rest) / last),
    ]
    return Problem(
        {"score": logit, "boundary": (logit - rest) / last},
        ("boundary",),
        {"rest": rest},
        [Mistake(*slip) for slip in slips],
        places=None if logit == 0 else 2,
        near=[(rounded(logit, k) - rest) / last for k in (2, 3)],
    )


def _claims(given: Given, z: Rational) -> list[Claim]:
    w, b = given.w, given.b
    sides = ("greater", "less")
    return [
        *stated("side", compared(z, 0), sides, "score"),
        *stated("log-odds", z, [z - b, -z], "score"),
        *stated("effect", compared(w[0], 0), sides),
        *stated("factor", "odds", ["chance"] if w[-1] else []),
        *stated("doubling", "boundary", ["probability"] if z else []),
        *stated("origin", compared(b, 0), sides),
    ]
