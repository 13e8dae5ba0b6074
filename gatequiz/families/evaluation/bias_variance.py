"""The expected squared error at one input, split into bias, variance and noise."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from sympy import Rational, S

from gatequiz.dice import Dice
from gatequiz.errors import require
from gatequiz.families.quantities import require_short
from gatequiz.maths.evaluation import Decomposition, decompose
from gatequiz.maths.vectors import Vector, total
from gatequiz.problem import Claim, Mistake, Problem, Settings


@dataclass(frozen=True)
class Given:
    predictions: Vector
    truth: Rational
    noise: Rational = S.Zero
    models: int | None = None
    factor: Rational | None = None
    rival: Vector | None = None
    ask: Literal["error", "variance", "average", "shrink", "compare"] = "error"


def draw(dice: Dice, settings: Settings) -> Given | None:
    ask, easy = settings.ask, settings.difficulty == "easy"
    count = dice.choice((2, 4)) if easy else dice.choice((4, 5))
    truth = dice.number(4, 14)
    predictions = _around(dice, truth + dice.nonzero(-3, 3), count)
    noise = S.Zero if ask == "variance" else dice.number(1, 6) / dice.choice((1, 1, 2))
    models = dice.choice((2, 4, 5, 10)) if ask == "average" else None
    factor = dice.choice((S.Half, S.Half, Rational(3, 4))) if ask == "shrink" else None
    if ask == "shrink":
        truth = dice.number(2, 9)
        predictions = _around(dice, 4 * dice.number(1, 3), 4)
    rival = _around(dice, truth + dice.integer(-3, 3), count) if ask == "compare" else None
    if len(set(predictions)) == 1:
        return None
    if rival:
        a, b = decompose(predictions, truth, noise), decompose(rival, truth, noise)
        if a.squared_bias == b.squared_bias or a.variance == b.variance or a.error == b.error:
            return None
    return Given(predictions, truth, noise, models, factor, rival, ask)


def _around(dice: Dice, centre: Rational, count: int) -> Vector:
    """Whole numbers whose mean is the centre."""
    while True:
        steps = [dice.integer(-4, 4) for _ in range(count - 1)]
        if abs(sum(steps)) <= 4:
            return tuple(centre + step for step in (*steps, -sum(steps)))


def pose(given: Given) -> Problem:
    require(given.noise >= 0, "noise is a variance, so it cannot be negative.")
    for name, ask in (("models", "average"), ("factor", "shrink"), ("rival", "compare")):
        needed = given.ask == ask
        require(needed == (getattr(given, name) is not None), f"{name} and ask={ask} go together.")
    require_short("predictions", (given.predictions,))
    require_short("rival", (given.rival or (),))
    models = 1 if given.models is None else given.models
    require(given.models is None or models >= 2, "models must be at least 2.")
    factor = S.One if given.factor is None else given.factor
    one = decompose(given.predictions, given.truth, given.noise)
    centre = factor * one.mean
    final = Decomposition(
        centre, centre - given.truth, factor**2 * one.variance / models, one.noise
    )
    results = {"bias": final.bias, "variance": final.variance, "error": final.error}
    values = {"one": one, "final": final}
    if given.rival:
        other = decompose(given.rival, given.truth, given.noise)
        return Problem(results, (), values | {"other": other}, claims=list(_claims(one, other)))
    if given.ask == "variance":
        return Problem(results, ("variance",), values, list(_variance_slips(given, one)), places=2)
    return Problem(results, ("error",), values, list(_error_slips(given, one, final)), places=2)


def _variance_slips(given: Given, one: Decomposition) -> Iterator[Mistake]:
    count = len(given.predictions)
    yield Mistake("about-truth", one.variance + one.squared_bias)
    yield Mistake("gave-bias", one.squared_bias)
    yield Mistake("not-averaged", one.variance * count)
    yield Mistake("not-squared", total(abs(p - one.mean) for p in given.predictions) / count)
    yield Mistake("variance-of-mean", one.variance / count)
    if count > 1:
        yield Mistake("one-fewer", one.variance * count / (count - 1))


def _error_slips(given: Given, one: Decomposition, final: Decomposition) -> Iterator[Mistake]:
    error, count = final.error, len(given.predictions)
    if given.models:
        yield Mistake("unchanged", one.error)
        yield Mistake("divided-all", one.error / given.models)
        yield Mistake("divided-bias", (one.error - one.noise) / given.models + one.noise)
    if given.factor is not None:
        yield Mistake("unchanged", one.error)
        yield Mistake("kept-bias", error - final.squared_bias + one.squared_bias)
        yield Mistake("factor-not-squared", error - final.variance + given.factor * one.variance)
        yield Mistake("kept-variance", error - final.variance + one.variance)
    yield Mistake("no-noise", error - final.noise)
    yield Mistake("bias-not-squared", error - final.squared_bias + abs(final.bias))
    yield Mistake("no-variance", error - final.variance)
    yield Mistake("no-bias", error - final.squared_bias)
    yield Mistake("noise-squared", error - final.noise + final.noise**2)
    yield Mistake("bias-twice", error + final.squared_bias)
    if count > 1:
        yield Mistake("one-fewer", error + final.variance / (count - 1))


def _claims(one: Decomposition, other: Decomposition) -> Iterator[Claim]:
    for model, mine, theirs in ((1, one, other), (2, other, one)):
        for part in ("squared_bias", "variance", "error"):
            a, b = getattr(mine, part), getattr(theirs, part)
            yield Claim(("lower", part, model, a, b), bool(a < b), "parts", ideas=frozenset([part]))
        # Averaging removes the variance and nothing else.
        floor = mine.squared_bias + mine.noise
        for stated in dict.fromkeys((floor, mine.noise, mine.variance + mine.noise)):
            limit = ("limit", "error", model, stated, floor)
            yield Claim(limit, stated == floor, "limit", ideas=frozenset(["limit"]))
        for stated in dict.fromkeys((mine.variance, mine.variance + mine.squared_bias)):
            value = ("value", "variance", model, stated, mine.variance)
            yield Claim(value, stated == mine.variance, "parts", ideas=frozenset(["variance"]))
