"""Linear discriminant analysis as a generative model: Gaussian classes, one covariance, priors."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import sympy
from sympy import Expr, Rational, S, log, sqrt

from gatequiz.dice import Dice
from gatequiz.errors import require
from gatequiz.families.common import require_size
from gatequiz.families.discriminant import covariance, pooling
from gatequiz.families.quantities import rounded
from gatequiz.maths.activations import sigmoid
from gatequiz.maths.linear import inverse
from gatequiz.maths.vectors import (
    Matrix,
    Vector,
    add,
    apply,
    dot,
    scale,
    subtract,
)
from gatequiz.notation import fixed
from gatequiz.problem import Mistake, Problem, Settings

MAX_FEATURES = 4
MAX_ANSWER = 10**15
UNEQUAL_PRIORS = tuple(S(p) / 100 for p in (10, 20, 25, 30, 40, 60, 70, 75, 80, 90))


@dataclass(frozen=True)
class Given:
    first: Vector
    second: Vector
    cov: Matrix | None = None
    prior: Rational = S.Half
    x: Vector | None = None
    divisor: pooling.Divisor = "n-2"
    ask: Literal["posterior", "log-odds", "bias", "weights", "threshold", "pooled"] = "posterior"


class Odds(NamedTuple):
    """The log-odds of class 1: w . (x - centre) + prior_term."""

    w: Vector
    centre: Vector
    prior_term: Expr

    @property
    def bias(self) -> Expr:
        return self.prior_term - dot(self.w, self.centre)

    def at(self, x: Vector) -> Expr:
        return dot(self.w, x) + self.bias


def draw(dice: Dice, settings: Settings) -> Given | None:
    if settings.ask == "pooled":
        drawn = pooling.draw(dice, settings)
        return drawn and Given(drawn[0], drawn[1], divisor=drawn[2], ask="pooled")
    if settings.ask == "threshold":
        return _draw_threshold(dice, settings)
    ask, level = settings.ask, settings.difficulty
    cov = _draw_covariance(dice, settings)
    size = len(cov[0])
    full = covariance.full(cov, size)
    # The weights come first, so that the inverse leaves no awkward fractions.
    w = tuple(dice.nonzero(-4, 4) / dice.choice((1, 2)) for _ in range(size))
    gap = apply(full, w)
    second = dice.vector(size, 0 if level == "easy" else -4, 9 if size == 1 else 4)
    first = add(second, gap)
    if any(entry.q != 1 or abs(entry) > (16 if size == 1 else 9) for entry in first):
        return None
    prior = S.Half if level == "easy" else dice.choice(UNEQUAL_PRIORS)
    if ask in ("weights", "bias"):
        return Given(first, second, cov, prior, ask=ask)
    centre = scale(S.Half, add(first, second))
    x = tuple(entry.floor() + dice.integer(-3, 3) for entry in centre)
    score = dot(w, subtract(x, centre))
    if score == 0 or abs(score + log(prior / (1 - prior))) > (2.5 if ask == "posterior" else 9):
        return None
    return Given(first, second, cov, prior, x, ask=ask)


def _draw_covariance(dice: Dice, settings: Settings) -> Matrix:
    level = settings.difficulty
    if level == "hard" and settings.ask != "posterior":
        a, d = dice.number(1, 5), dice.number(1, 5)
        c = dice.choice([S(c) for c in (-3, -2, -1, 1, 2, 3) if c * c < a * (d + 1)])
        return (a, c), (c, d + 1)
    if settings.ask == "weights":
        size = 2 if level == "easy" else 3
    else:
        size = 1 if level == "easy" or (level, settings.ask) == ("medium", "posterior") else 2
    variances = (2, 3, 4, 5, 6, 8, 9) if size == 1 else (1, 2, 3, 4, 6)
    return (tuple(S(variance) for variance in dice.sample(variances, size)),)


def _draw_threshold(dice: Dice, settings: Settings) -> Given | None:
    level = settings.difficulty
    low, high = {"easy": (-6, 20), "medium": (0, 14), "hard": (-9, 9)}[level]
    first, second = dice.number(low, high), dice.number(low, high)
    variance, gap = S(dice.choice((2, 3, 4, 5, 6, 8, 9))), abs(first - second)
    # A steep variance / gap would magnify the rounding of the logarithm.
    if not variance / 2 <= gap <= 12:
        return None
    plain = (first + second) % 2 == 0 and (2 * variance) % gap == 0
    if level != "easy" and plain != (level == "medium"):
        return None
    prior = S.Half if level == "easy" else dice.choice(UNEQUAL_PRIORS)
    return Given((first,), (second,), ((variance,),), prior, ask="threshold")


def pose(given: Given) -> Problem:
    require(0 < given.prior < 1, "prior must be more than 0 and less than 1.")
    if given.ask == "pooled":
        require(
            given.cov is None and given.x is None,
            "ask=pooled takes no cov or x: first and second are the values of one feature.",
        )
        return pooling.pose(given.first, given.second, given.divisor)
    size = len(given.first)
    require(size <= MAX_FEATURES, f"first has {size} features; the limit is {MAX_FEATURES}.")
    require_size("second", given.second, size, "as many as first")
    require(
        given.first != given.second,
        "first and second are equal means, so there is no boundary: the priors alone decide.",
    )
    require(
        given.ask != "threshold" or size == 1,
        f"ask=threshold is for one feature, and first has {size}. Try ask=weights or ask=bias.",
    )
    cov, precision = covariance.read(given.cov, size)
    gap = subtract(given.first, given.second)
    ratio = given.prior / (1 - given.prior)
    odds = Odds(apply(precision, gap), scale(S.Half, add(given.first, given.second)), log(ratio))
    results: dict[str, Any] = {"weights": odds.w, "bias": odds.bias}
    values = {
        "size": size,
        "sigma": cov,
        "precision": precision,
        "diagonal": covariance.is_diagonal(cov),
        "variances": covariance.variances(cov),
        "determinant": sympy.Matrix(cov).det(),
        "adjugate": covariance.adjugate(cov) if size == 2 else None,
        "gap": gap,
        "centre": odds.centre,
        "other_prior": 1 - given.prior,
        "ratio": ratio,
        "prior_term": odds.prior_term,
        "offset": -dot(odds.w, odds.centre),
    }
    if size == 1:
        results["threshold"] = -odds.bias / odds.w[0]
        values["shift"] = -1 / odds.w[0]
    if given.x is not None:
        require_size("x", given.x, size, "as many as first")
        results |= {"log-odds": odds.at(given.x), "posterior": sigmoid(odds.at(given.x))}
        values["evidence"] = dot(odds.w, subtract(given.x, odds.centre))
        values["side"] = int(sympy.sign(odds.at(given.x).evalf(50)))
    require(
        given.ask in results,
        f"ask={given.ask} needs the point x. Without one, try ask=weights or ask=bias.",
    )
    require(
        all(abs(results.get(name, 0)) < MAX_ANSWER for name in ("bias", "threshold", "log-odds")),
        "The working reaches numbers of more than 15 digits. Rescale the features.",
    )
    slips = [Mistake(tag, _asked(given, slip)) for tag, slip in _slips(given, cov, odds)]
    if given.ask == "posterior":
        # An option that prints as 0.00 or 1.00 tempts no one.
        slips = [slip for slip in slips if fixed(slip.value) not in ("0.00", "1.00")]
    return Problem(
        results,
        (given.ask,),
        values=values,
        mistakes=[*slips, *_misreadings(given, odds)],
        near=_rounded_on_the_way(given, odds),
    )


def _asked(given: Given, odds: Odds) -> Any:
    match given.ask:
        case "weights":
            return odds.w
        case "bias":
            return odds.bias
        case "threshold":
            return odds.centre[0] - odds.prior_term / odds.w[0]
    z = odds.at(given.x or ())
    return sigmoid(z) if given.ask == "posterior" else z


def _slips(given: Given, cov: Matrix, odds: Odds) -> Iterator[tuple[str, Odds]]:
    """The log-odds that each slip leads to."""
    w, centre, prior_term = odds
    if prior_term != 0:
        yield "ignored-priors", Odds(w, centre, S.Zero)
        yield "flipped-priors", Odds(w, centre, -prior_term)
    yield "swapped-classes", Odds(scale(S.NegativeOne, w), centre, -prior_term)
    for tag, weights in _wrong_weights(given, cov, w):
        yield tag, Odds(weights, centre, prior_term)
    yield "sum-of-means", Odds(w, scale(S(2), centre), prior_term)
    if given.ask == "threshold":
        yield "half-gap", Odds(w, (abs(given.first[0] - centre[0]),), prior_term)
    else:
        yield "midpoint-sign", Odds(w, scale(S.NegativeOne, centre), prior_term)
        yield "no-midpoint", Odds(w, scale(S.Zero, centre), prior_term)
    yield "ratio-without-log", Odds(w, centre, given.prior / (1 - given.prior))
    yield "common-log", Odds(w, centre, prior_term / log(10))


def _wrong_weights(given: Given, cov: Matrix, w: Vector) -> Iterator[tuple[str, Vector]]:
    gap, variances = subtract(given.first, given.second), covariance.variances(cov)
    yield "ignored-covariance", gap
    yield "not-inverted", apply(cov, gap)
    if covariance.is_diagonal(cov):
        deviations = [sqrt(variance) for variance in variances]
        if all(deviation.is_Rational for deviation in deviations):
            yield "used-deviation", tuple(g / s for g, s in zip(gap, deviations))
    else:
        yield "ignored-correlation", tuple(g / v for g, v in zip(gap, variances))
        if len(cov) == 2:
            (a, c), (_, d) = cov
            over = 1 / (a * d - c * c)
            yield "inverse-signs", scale(over, apply(((d, c), (c, a)), gap))
            yield "inverse-unswapped", scale(over, apply(((a, -c), (-c, d)), gap))
            yield "forgot-determinant", apply(covariance.adjugate(cov), gap)
    yield "forgot-half", scale(S(2), w)
    if given.ask == "weights":
        yield "extra-half", scale(S.Half, w)
        yield "added-means", apply(inverse(cov) or (), add(given.first, given.second))


def _misreadings(given: Given, odds: Odds) -> list[Mistake]:
    """The right log-odds, and then the wrong quantity."""
    if given.ask == "threshold":
        return [
            Mistake("threshold-sign", odds.bias / odds.w[0]),
            Mistake("bias-as-threshold", -odds.bias),
        ]
    return [Mistake("prior-alone", given.prior)] if given.ask == "posterior" else []


def _rounded_on_the_way(given: Given, odds: Odds) -> list[Any]:
    """The answer when the logarithm, or the factor before it, is rounded first."""
    if given.ask == "weights":
        return []
    terms = (rounded(odds.prior_term, places) for places in (2, 3))
    near = [_asked(given, odds._replace(prior_term=term)) for term in terms]
    if given.ask == "threshold":
        near.append(odds.centre[0] - rounded(1 / odds.w[0]) * odds.prior_term)
    return near
