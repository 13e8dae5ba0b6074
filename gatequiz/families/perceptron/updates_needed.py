"""How many updates, or how large a learning rate, it takes to correct one point."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal

from sympy import Rational, S

from gatequiz.dice import Dice
from gatequiz.errors import require
from gatequiz.families.perceptron.steps import other_textbook, require_step
from gatequiz.maths.perceptron import Rule, RuleName, Zero, moved, rule_named, score
from gatequiz.maths.training import error_factor, gain, other_zero, steps_to_class
from gatequiz.maths.vectors import Vector, dot, total
from gatequiz.problem import Claim, Mistake, Problem, Settings

RATES = tuple(Rational(quarters, 4) for quarters in (1, 2, 4, 6, 8, 12))


@dataclass(frozen=True)
class Given:
    w: Vector
    b: Rational
    x: Vector
    y: Rational
    eta: Rational = S.One
    rule: RuleName = "error"
    zero: Zero | None = None
    ask: Literal["updates", "final", "eta", "rates"] = "updates"
    rates: Vector = ()


def draw(dice: Dice, settings: Settings) -> Given | None:
    rule, ask = rule_named(settings.rule), settings.ask
    easy, hard = settings.difficulty == "easy", settings.difficulty == "hard"
    size = 3 if hard else 2
    x = tuple(dice.nonzero(-2, 2 if hard else 3) for _ in range(size))
    w, y = tuple(dice.nonzero(-9, 9) for _ in range(size)), rule.label(dice.chance(0.5))
    eta = S.One
    if ask in ("updates", "final") and not easy:
        eta = dice.choice((S.Half, Rational(1, 4), Rational(1, 10)) if hard else (S.One, S.Half))
    # The number of steps comes first; half the time the last of them lands exactly on 0.
    change = eta * error_factor(rule, y) * gain(x, x)
    steps = dice.number(2, 4 if easy or ask == "rates" else 8)
    z = -steps * change
    if easy or dice.chance(0.5):
        z = S(int(z)) + dice.nonzero(-3, 3)
    b = z - dot(w, x)
    if not 0 < abs(b) <= 15 or b.q > 2 or rule.predict(z) == y or abs(z) < abs(change) / 2:
        return None
    if not 2 <= steps_to_class(rule, y, z, change) <= 9:
        return None
    rates = tuple(sorted(dice.sample(RATES, 4))) if ask == "rates" else ()
    return Given(w, b, x, y, eta, settings.rule, ask=ask, rates=rates)


def pose(given: Given) -> Problem:
    w, b, x, y, ask = given.w, given.b, given.x, given.y, given.ask
    rule = rule_named(given.rule, given.zero)
    require_step(w, x, y, given.eta, rule)
    require(not given.rates or ask == "rates", "rates is used only with ask=rates. Add that.")

    z = score(w, b, x)
    wrong, symbolic = rule.predict(z) != y, ask in ("eta", "rates")
    require(wrong or not symbolic, "x is already classified correctly, so no eta is needed.")
    step = error_factor(rule, y) * (1 if symbolic else given.eta)
    change = step * gain(x, x)
    count = steps_to_class(rule, y, z, change) if wrong else S.Zero
    values = {
        "rule": rule,
        "z": z,
        "step": step,
        "squared": dot(x, x),
        "change": change,
        "crossing": -z / change,
        "count": count,
        "edges": [(k, z + k * change) for k in (count - 1, count) if k > 0],
    }
    if ask == "rates":
        require(given.rates and min(given.rates) > 0, "ask=rates needs rates, all positive.")
        counts = tuple(steps_to_class(rule, y, z, rate * change) for rate in given.rates)
        return Problem({"updates": counts}, ("updates",), values, claims=_claims(given, counts))

    slips = [slip for slip in _slips(given, rule, z, step, count) if slip[1] > 0] if wrong else []
    wrong_counts = [Mistake(tag, k) for tag, k, _ in slips]
    if ask == "eta":
        return Problem({"eta": count}, ("eta",), values, wrong_counts)
    new_w, new_b = moved(w, b, x, count * step)
    results = {"updates": count, "w": new_w, "b": new_b, "score": z + count * change}
    if ask == "updates":
        return Problem(results, ("updates",), values, wrong_counts)
    return Problem(results, ("w", "b"), values, [Mistake(t, end) for t, _, end in slips])


def _claims(given: Given, counts: Vector) -> list[Claim]:
    """For each rate, the right count and that of the likeliest slip."""
    claims = []
    for rate, count in zip(given.rates, counts):
        alone = pose(replace(given, eta=rate, ask="updates", rates=()))
        others = [slip for slip in alone.mistakes if slip.value != count]
        for tag, k in [Mistake("miscounted", count), *others[:1]]:
            value = (rate, k, count, alone.values["crossing"])
            claims.append(Claim(value, k == count, tag, ideas=frozenset({str(rate)})))
    return claims


def _slips(
    given: Given, rule: Rule, z: Rational, step: Rational, count: Rational
) -> Iterator[tuple[str, Rational, Any]]:
    """Each slip's count, and the weights and bias that it ends with."""
    w, b, x, y = given.w, given.b, given.x, given.y
    moves = gain(x, x)

    def run(start: Rational = z, size: Rational = step, by: Rule = rule) -> tuple[Rational, Any]:
        k = steps_to_class(by, y, start, size * moves)
        return k, moved(w, b, x, k * size)

    yield "zero-score", *run(by=other_zero(rule, y))
    if (z / (step * moves)).q > 1:
        yield "rounded-down", count - 1, moved(w, b, x, (count - 1) * step)
    if any(x):
        k = steps_to_class(rule, y, z, step * dot(x, x))
        yield "forgot-bias", k, (moved(w, b, x, k * step)[0], b)
    tag, times = other_textbook(rule)
    yield tag, *run(size=times * step)
    yield "left-out-bias", *run(start=z - b)
    yield "bias-sign", *run(start=z - 2 * b)
    if total(x) >= 0:
        k = steps_to_class(rule, y, z, step * (total(x) + 1))
        yield "forgot-x", k, (tuple(weight + k * step for weight in w), b + k * step)
    yield "one-is-enough", S.One, moved(w, b, x, step)
    if given.ask != "eta":
        yield "forgot-eta", *run(size=step / given.eta)
        yield "counted-last-visit", count + 1, moved(w, b, x, (count + 1) * step)
