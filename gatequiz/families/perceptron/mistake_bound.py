"""The convergence theorem's bound (R/γ)² on the number of updates."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from sympy import Rational, S, ceiling, floor, sqrt

from gatequiz.dice import Dice
from gatequiz.errors import BadInput, require
from gatequiz.families.perceptron.fitting import require_data, sides
from gatequiz.maths.perceptron import RuleName, rule_named, score
from gatequiz.maths.vectors import Matrix, Vector, squared_norm
from gatequiz.problem import Claim, Mistake, Problem, Settings


@dataclass(frozen=True)
class Given:
    radius: Rational | None = None
    gamma: Rational | None = None
    bias: bool = False
    points: Matrix = ()
    labels: Vector = ()
    w: Vector = ()
    b: Rational = S.Zero
    updates: int | None = None
    factor: int = 2
    rule: RuleName = "error"
    ask: Literal["bound", "data", "margin", "claims"] = "bound"


def draw(dice: Dice, settings: Settings) -> Given | None:
    ask, level, rule = settings.ask, settings.difficulty, settings.rule
    if ask == "data":
        return _draw_data(dice, rule, bias=level == "hard")
    radius = dice.number(2, 15)
    gamma = Rational(dice.choice(("1/10", "1/5", "1/4", "2/5", "1/2", "3/4", "3/2", "2", "3", "4")))
    if not 2 <= radius / gamma <= 40:
        return None
    if ask == "bound":
        bias = level != "easy"
        whole = bias or (radius / gamma).q == 1
        return Given(radius, gamma, bias, rule=rule) if whole else None
    if ask == "margin":
        root = dice.choice((4, 5, 8, 10, 20, 25))
        exact = (100 * radius / root).q == 1
        return Given(radius, updates=root**2, rule=rule, ask=ask) if exact else None
    updates = int((radius / gamma) ** 2 * dice.integer(4, 16) / 10)
    if updates <= 1 or abs(updates - (radius / gamma) ** 2) <= 1:
        return None
    return Given(radius, gamma, updates=updates, factor=dice.integer(2, 5), rule=rule, ask=ask)


def _draw_data(dice: Dice, rule: RuleName, bias: bool) -> Given | None:
    w, b = (dice.nonzero(-2, 2), dice.nonzero(-2, 2)), dice.nonzero(-3, 3) if bias else S.Zero
    points = dice.points(4, 2, -3, 4)
    scores = [score(w, b, x) for x in points]
    if min(map(abs, scores)) < 2 or sum(z.p > 0 for z in scores) != 2:
        return None
    radius = math.sqrt(max(map(squared_norm, points)) + int(bias))
    gamma = int(min(map(abs, scores))) / math.hypot(*w, b)
    # A student who takes the roots and rounds them must come to the same whole number.
    if len({int((round(radius, n) / round(gamma, n)) ** 2 + 1e-9) for n in (2, 3, 14)}) > 1:
        return None
    labels = tuple(rule_named(rule).label(z.p > 0) for z in scores)
    return Given(bias=bias, points=points, labels=labels, w=w, b=b, rule=rule, ask="data")


def pose(given: Given) -> Problem:
    values: dict[str, Any] = {"rule": rule_named(given.rule)}
    require(given.updates is None or given.updates > 0, "updates must be positive.")
    if given.ask == "data":
        return _from_data(given, values)
    radius, gamma = given.radius, given.gamma
    if radius is None or radius <= 0:
        raise BadInput("Give a positive radius, or give points, labels and w with ask=data.")
    r2 = radius**2 + int(given.bias)
    if given.ask == "margin":
        return _from_updates(given, r2, values)
    if gamma is None or gamma <= 0:
        raise BadInput("Give a positive gamma.")
    require(gamma**2 <= r2, "gamma is more than the radius allows: no point could be so far out.")
    if given.ask == "claims":
        return _claims(given, r2 / gamma**2, values | {"r2": r2, "g2": gamma**2})
    slips = [("forgot-constant", radius**2 / gamma**2)]
    if given.bias:
        slips.append(("added-to-radius", (radius + 1) ** 2 / gamma**2))
    return _bound(r2, gamma**2, values, slips)


def _bound(
    r2: Rational, g2: Rational, values: dict[str, Any], slips: list[tuple[str, Rational]]
) -> Problem:
    bound = r2 / g2
    slips += [
        ("not-squared", sqrt(bound)),
        ("gamma-not-squared", r2 / sqrt(g2)),
        ("radius-not-squared", sqrt(r2) / g2),
        ("diameter", 4 * bound),
        ("full-width", bound / 4),
        ("rounded-up", ceiling(bound)),
    ]
    counts = [Mistake(tag, floor(value)) for tag, value in slips]
    return Problem(
        {"bound": bound, "updates": floor(bound)},
        ("updates",),
        values | {"r2": r2, "g2": g2},
        [mistake for mistake in counts if mistake.value > 0],
    )


def _from_data(given: Given, values: dict[str, Any]) -> Problem:
    points, w, b = given.points, given.w, given.b
    require(any(w), "ask=data needs w, not all zeros: weights that separate the points.")
    require(given.bias or b == 0, "b is not 0, so add bias=yes.")
    require_data(points, given.labels, values["rule"], len(w))
    gaps = sides(points, given.labels, w, b)
    require(min(gaps) > 0, "A row of points is on the boundary of w: a margin of 0 gives no bound.")
    lengths = [squared_norm(x) + int(given.bias) for x in points]
    r2, least, u2 = max(lengths), min(gaps), squared_norm((*w, b))
    g2 = least**2 / u2
    scores = [score(w, b, x) for x in points]
    values |= {"lengths": lengths, "scores": scores}
    values |= {"least": least, "u2": u2, "u": (*w, b) if given.bias else w}
    slips = [
        ("forgot-constant", (r2 - int(given.bias)) / g2),
        ("bias-outside-norm", r2 * squared_norm(w) / least**2),
        ("no-norm", r2 / least**2),
        ("unit-score", r2 * u2),
        ("nearest-radius", lengths[gaps.index(least)] / g2),
    ]
    return _bound(r2, g2, values, slips)


def _from_updates(given: Given, r2: Rational, values: dict[str, Any]) -> Problem:
    if given.updates is None:
        raise BadInput("ask=margin needs updates, the number that a run made.")
    count, radius = given.updates, sqrt(r2)
    gamma = sqrt(r2 / count)
    mistakes = [
        Mistake("not-squared", radius / count),
        Mistake("gamma-not-squared", r2 / count),
        Mistake("radius-not-squared", sqrt(radius / count)),
        Mistake("diameter", 2 * gamma),
    ]
    return Problem({"gamma": gamma}, ("gamma",), values | {"r2": r2}, mistakes, places=2)


def _claims(given: Given, bound: Rational, values: dict[str, Any]) -> Problem:
    require(not given.bias, "ask=claims is for a perceptron with no bias: use bias=no.")
    require(given.factor >= 2, "factor must be at least 2.")
    claims = [
        Claim((kind, said, said == truth), said == truth, kind, ideas=frozenset({kind}))
        for kind, truth, lure in _changes(given, bound)
        for said in (truth, lure)
    ]
    results = {"bound": bound, "updates": floor(bound)}
    return Problem(results, ("bound",), values, claims=claims)


def _changes(given: Given, bound: Rational) -> Iterator[tuple[str, int, int]]:
    """A change, what it multiplies the bound by, and what students expect instead."""
    k = given.factor
    yield "scaled-data", 1, k * k
    yield "smaller-margin", k * k, k
    yield "smaller-rate", 1, k
    yield "repeated-data", 1, k
    yield "more-features", 1, k
    if given.updates is not None:
        ruled_out = bool(given.updates > bound)
        yield "run-length", ruled_out, not ruled_out
