"""A cutoff on the weighted sum is a bias with its sign changed."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from sympy import Rational, S, ceiling, floor

from gatequiz.dice import Dice
from gatequiz.errors import BadInput, require
from gatequiz.families.common import point_names, require_features
from gatequiz.families.perceptron.fitting import Side, fit_claim, require_data, trial
from gatequiz.maths.perceptron import RuleName, rule_named
from gatequiz.maths.vectors import Matrix, Vector, dot, scale, total
from gatequiz.problem import Mistake, Problem, Settings


@dataclass(frozen=True)
class Given:
    w: Vector
    cutoff: Rational | None = None
    b: Rational | None = None
    factor: Rational = S.One
    points: Matrix = ()
    labels: Vector = ()
    rule: RuleName = "error"
    zero: Side | None = None
    ask: Literal["bias", "empty", "cutoff", "range", "least", "fits"] = "bias"


class Interval(NamedTuple):
    """One end is included and the other is not."""

    low: Rational
    high: Rational
    has_low: bool

    @property
    def least(self) -> Rational:
        return ceiling(self.low) if self.has_low else floor(self.low) + 1


def draw(dice: Dice, settings: Settings) -> Given | None:
    ask, level, rule = settings.ask, settings.difficulty, settings.rule
    w = tuple(dice.nonzero(-3, 4) for _ in range(3 if level == "hard" else 2))
    if w[0] < 0:
        return None
    if ask in ("bias", "empty", "cutoff"):
        factor = S(1 if level == "easy" else dice.choice((2, 3, 4, 5, -2, -3)))
        cutoff = dice.nonzero(-12, 18) / 2
        if ask == "cutoff":
            return Given(w, b=-factor * cutoff, factor=factor, rule=rule, ask=ask)
        return Given(w, cutoff, factor=factor, rule=rule, ask=ask)
    points = dice.points(dice.integer(4, 5), len(w), 0, 4)
    sums = sorted(dot(w, x) for x in points)
    split = dice.integer(2, len(points) - 2)
    if len(set(sums)) < len(sums) or not 2 <= sums[split] - sums[split - 1] <= 6:
        return None
    labels = tuple(rule_named(rule).label(bool(dot(w, x) >= sums[split])) for x in points)
    return Given(w, points=points, labels=labels, rule=rule, ask=ask)


def pose(given: Given) -> Problem:
    require_features("w", given.w)
    require(any(given.w), "w is all zeros, so every input has the same score.")
    rule = rule_named(given.rule, given.zero)
    if given.ask in ("range", "least", "fits"):
        return _from_table(given)
    k, cutoff, b = given.factor, given.cutoff, given.b
    require(k != 0, "factor must not be 0.")
    require(cutoff is None or b is None, "Give cutoff or b, not both: each follows from the other.")
    if given.ask == "cutoff":
        if b is None:
            raise BadInput("ask=cutoff needs b.")
        cutoff = -b / k
        slips = [
            ("same-sign", b / k),
            ("not-scaled", -b),
            ("scaled-wrongly", -b * k),
            ("copied", b),
        ]
    elif cutoff is None:
        raise BadInput("Give cutoff; or b with ask=cutoff; or points and labels with ask=range.")
    else:
        b = -k * cutoff
        slips = [("same-sign", -b), ("not-scaled", -cutoff), ("scaled-wrongly", -cutoff / k)]
        slips += [("copied", cutoff)]
    weights = scale(k, given.w)
    if given.ask == "empty":
        slips += [("empty-is-zero", S.Zero), ("all-ones", total(weights) + b)]
    return Problem(
        {"b": b, "cutoff": cutoff},
        ("cutoff" if given.ask == "cutoff" else "b",),
        {"rule": rule, "weights": weights},
        [Mistake(*slip) for slip in slips],
    )


def _from_table(given: Given) -> Problem:
    w, points, labels = given.w, given.points, given.labels
    rule = rule_named(given.rule, given.zero)
    require_data(points, labels, rule, len(w))
    require(len(set(labels)) == 2, "labels must hold both classes, or the range has no end.")
    sums = [dot(w, x) for x in points]
    ups, downs = ([s for s, y in zip(sums, labels) if (y == 1) == up] for up in (True, False))
    require(
        min(ups) > max(downs),
        f"No bias separates these points with this w: a positive point has w·x = {min(ups)}, "
        f"and a negative one has {max(downs)}, which is no lower.",
    )
    biases = Interval(-min(ups), -max(downs), rule.zero == "positive")
    results: dict[str, Any] = {"low": biases.low, "high": biases.high, "range": biases}
    values = {"rule": rule, "names": point_names(len(points)), "sums": sums, "biases": biases}
    values |= {"up": min(ups), "down": max(downs)}
    slips = list(_slips(biases, ups, downs))
    if given.ask == "range":
        return Problem(results, ("range",), values, [Mistake(*slip) for slip in slips])
    if given.ask == "least":
        require(
            not trial(w, biases.least, points, labels, rule).missed,
            "No integer bias separates these points. Use ask=range.",
        )
        mistakes = [Mistake(tag, slip.least) for tag, slip in slips]
        return Problem(results | {"least": biases.least}, ("least",), values, mistakes)
    low, high = biases[:2]
    step = (high - low) / 4 if high - low < 2 else S.Half
    offered = (low - 1, low, low + step, low + 1, high - 1, high - step, high, high + 1, -high)
    claims = [fit_claim(trial(w, b, points, labels, rule)) for b in sorted(set(offered))]
    return Problem(results, ("range",), values, claims=claims)


def _slips(
    biases: Interval, ups: list[Rational], downs: list[Rational]
) -> Iterator[tuple[str, Interval]]:
    low, high, has_low = biases
    yield "zero-score", Interval(low, high, not has_low)
    yield "cutoff-range", Interval(-high, -low, not has_low)
    # Each with either end included, so that the ends do not point to the key.
    for included in (has_low, not has_low):
        yield "cutoff-range", Interval(-high, -low, included)
        yield "easy-point", Interval(-max(ups), high, included)
        yield "easy-point", Interval(low, -min(downs), included)
        yield "easy-point", Interval(-max(ups), -min(downs), included)
