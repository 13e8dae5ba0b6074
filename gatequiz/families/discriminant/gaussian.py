"""Linear discriminant analysis as a generative model: Gaussian classes, one covariance, priors."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import sympy
from sympy import Expr, Rational, S, exp, log, sqrt

from gatequiz.dice import Dice
from gatequiz.errors import BadInput, require
from gatequiz.families.common import require_rows, require_size
from gatequiz.maths.linear import inverse
from gatequiz.maths.vectors import (
    Matrix,
    Vector,
    add,
    apply,
    dot,
    mean,
    scale,
    squared_norm,
    subtract,
    total,
)
from gatequiz.notation import fixed
from gatequiz.problem import Mistake, Problem, Settings

MAX_FEATURES = 4
MAX_VALUES = 20
MAX_ANSWER = 10**15  # beside a logarithm, the decimals of a far larger number would be wrong
UNEQUAL_PRIORS = tuple(S(p) / 100 for p in (10, 20, 25, 30, 40, 60, 70, 75, 80, 90))


@dataclass(frozen=True)
class Given:
    first: Vector
    second: Vector
    cov: Matrix | None = None
    prior: Rational = S.Half
    x: Vector | None = None
    divisor: Literal["n-2", "n"] = "n-2"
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
        return _draw_samples(dice, settings)
    if settings.ask == "threshold":
        return _draw_threshold(dice, settings)
    ask, level = settings.ask, settings.difficulty
    cov = _draw_covariance(dice, settings)
    size = len(cov[0])
    full = _full(cov, size)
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


def _draw_samples(dice: Dice, settings: Settings) -> Given | None:
    sizes = {"easy": (2, 3), "medium": (3, 4), "hard": (4, 6)}[settings.difficulty]
    samples = []
    for size in dice.shuffled(sizes):
        centre = dice.number(-4 if settings.difficulty == "hard" else 4, 10)
        deviations = dice.vector(size - 1, -4, 4)
        last = -total(deviations)
        if abs(last) > 4 or not any(deviations):
            return None
        samples.append(tuple(centre + deviation for deviation in (*deviations, last)))
    if not 2 <= abs(mean(samples[0]) - mean(samples[1])) <= 6:
        return None
    if dice.chance(0.3):
        return Given(samples[0], samples[1], divisor="n", ask="pooled")
    return Given(samples[0], samples[1], ask="pooled")


def pose(given: Given) -> Problem:
    require(0 < given.prior < 1, "prior must be more than 0 and less than 1.")
    if given.ask == "pooled":
        return _pooled(given)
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
    cov, precision = _covariance(given.cov, size)
    gap = subtract(given.first, given.second)
    ratio = given.prior / (1 - given.prior)
    odds = Odds(apply(precision, gap), scale(S.Half, add(given.first, given.second)), log(ratio))
    results: dict[str, Any] = {"weights": odds.w, "bias": odds.bias}
    values = {
        "size": size,
        "sigma": cov,
        "precision": precision,
        "diagonal": cov == _diagonal(_variances(cov)),
        "variances": _variances(cov),
        "determinant": sympy.Matrix(cov).det(),
        "adjugate": _adjugate(cov) if size == 2 else None,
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
        results |= {"log-odds": odds.at(given.x), "posterior": _sigmoid(odds.at(given.x))}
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


def _covariance(typed: Matrix | None, size: int) -> tuple[Matrix, Matrix]:
    """The whole matrix and its inverse."""
    if typed is None:
        raise BadInput("cov is needed: the variance or covariance that the classes share.")
    require_rows("cov", typed)
    require(
        (len(typed), len(typed[0])) in ((1, 1), (1, size), (size, size)),
        f"cov is {len(typed)} by {len(typed[0])}. It needs to be one variance"
        + (f", a row of {size} variances, or a {size} by {size} matrix." if size > 1 else "."),
    )
    cov = _full(typed, size)
    require(min(_variances(cov)) > 0, "Each variance in cov must be more than 0.")
    whole = sympy.Matrix(cov)
    require(whole == whole.T, "cov must be symmetric.")
    precision = inverse(cov)
    if precision is None:
        raise BadInput("cov is singular, so it has no inverse and the classes have no density.")
    require(
        all(whole[:k, :k].det() > 0 for k in range(2, size + 1)),
        "cov is not positive definite, so it is not a covariance matrix.",
    )
    return cov, precision


def _full(typed: Matrix, size: int) -> Matrix:
    if len(typed) > 1:
        return typed
    return _diagonal(typed[0] * size if len(typed[0]) == 1 else typed[0])


def _diagonal(entries: Vector) -> Matrix:
    places = range(len(entries))
    return tuple(tuple(entries[i] if i == j else S.Zero for j in places) for i in places)


def _variances(cov: Matrix) -> Vector:
    return tuple(row[i] for i, row in enumerate(cov))


def _adjugate(cov: Matrix) -> Matrix:
    (a, c), (_, d) = cov
    return (d, -c), (-c, a)


def _sigmoid(z: Expr) -> Expr:
    return 1 / (1 + exp(-z))


def _asked(given: Given, odds: Odds) -> Any:
    match given.ask:
        case "weights":
            return odds.w
        case "bias":
            return odds.bias
        case "threshold":
            return odds.centre[0] - odds.prior_term / odds.w[0]
    z = odds.at(given.x or ())
    return _sigmoid(z) if given.ask == "posterior" else z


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
    gap, variances = subtract(given.first, given.second), _variances(cov)
    yield "ignored-covariance", gap
    yield "not-inverted", apply(cov, gap)
    if cov == _diagonal(variances):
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
            yield "forgot-determinant", apply(_adjugate(cov), gap)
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
    rounded = (Rational(fixed(odds.prior_term, places)) for places in (2, 3))
    near = [_asked(given, odds._replace(prior_term=term)) for term in rounded]
    if given.ask == "threshold":
        near.append(odds.centre[0] - Rational(fixed(1 / odds.w[0])) * odds.prior_term)
    return near


def _pooled(given: Given) -> Problem:
    require(
        given.cov is None and given.x is None,
        "ask=pooled takes no cov or x: first and second are the values of one feature.",
    )
    samples = given.first, given.second
    for name, sample in zip(("first", "second"), samples):
        require(
            2 <= len(sample) <= MAX_VALUES,
            f"For ask=pooled, {name} needs from 2 to {MAX_VALUES} values, and has {len(sample)}.",
        )
    deviations = [_deviations(sample) for sample in samples]
    sums = [squared_norm(row) for row in deviations]
    scatter = total(sums)
    require(scatter > 0, "Neither class has any spread, and a variance must be more than 0.")
    count = len(given.first) + len(given.second)
    lost = 1 if given.divisor == "n-2" else 0  # degrees of freedom, in each class
    by = count - 2 * lost
    variance = scatter / by
    own = total(part / (len(sample) - lost) for part, sample in zip(sums, samples))
    return Problem(
        {"pooled": variance},
        ("pooled",),
        values={
            "means": [mean(sample) for sample in samples],
            "deviations": deviations,
            "sums": sums,
            "scatter": scatter,
            "by": by,
        },
        mistakes=[
            Mistake("other-divisor", scatter / (count if lost else count - 2)),
            Mistake("one-mean-divisor", scatter / (count - 1)),
            Mistake("overall-mean", squared_norm(_deviations(given.first + given.second)) / by),
            Mistake("averaged-variances", own / 2),
            Mistake("added-variances", own),
            Mistake("forgot-to-divide", scatter),
            Mistake("unsquared", total(abs(d) for row in deviations for d in row) / by),
            Mistake("gave-deviation", sqrt(variance, evaluate=False)),
        ],
    )


def _deviations(sample: Vector) -> Vector:
    centre = mean(sample)
    return tuple(value - centre for value in sample)
