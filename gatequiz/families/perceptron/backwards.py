"""From the weights before and after an update, back to its point, label and learning rate."""

from dataclasses import dataclass
from typing import Any, Literal

from sympy import Rational, S

from gatequiz.dice import Dice
from gatequiz.errors import require
from gatequiz.families.common import require_features, require_size
from gatequiz.families.perceptron.steps import other_textbook
from gatequiz.maths.perceptron import Rule, RuleName, Zero, moved, rule_named, score
from gatequiz.maths.training import error_factor
from gatequiz.maths.vectors import Vector, dot, scale, subtract
from gatequiz.problem import Claim, Mistake, Problem, Settings


@dataclass(frozen=True)
class Given:
    w: Vector
    b: Rational
    new_w: Vector
    new_b: Rational
    rule: RuleName = "error"
    zero: Zero | None = None
    ask: Literal["point", "eta", "feature", "score", "claims"] = "point"
    index: int = 1


def draw(dice: Dice, settings: Settings) -> Given | None:
    rule = rule_named(settings.rule)
    easy, hard = settings.difficulty == "easy", settings.difficulty == "hard"
    size = 2 if easy else 3 if hard else dice.integer(2, 3)
    if hard:
        eta = Rational(dice.choice((10, 20, 25, 30, 40)), 100)
    else:
        eta = dice.number(1, 3) if easy else S.Half * dice.choice((1, 1, 3, 4))
    x = tuple(dice.nonzero(-4, 4) for _ in range(size))
    # Multiples of η, as training from zero would leave: then a slip gives tidy numbers too.
    w, b = scale(eta, dice.vector(size, -4, 4)), eta * dice.nonzero(-4, 4)
    z = score(w, b, x)
    if z == 0:
        return None
    new_w, new_b = moved(w, b, x, eta * error_factor(rule, rule.other(rule.predict(z))))
    index = dice.integer(1, size) if settings.ask in ("feature", "claims") else 1
    return Given(w, b, new_w, new_b, settings.rule, ask=settings.ask, index=index)


def pose(given: Given) -> Problem:
    w, b = given.w, given.b
    rule = rule_named(given.rule, given.zero)
    require_features("w", w)
    require_size("new_w", given.new_w, len(w), "as many as w")
    require(1 <= given.index <= len(w), f"index must be from 1 to {len(w)}.")
    step, change = given.new_b - b, subtract(given.new_w, w)
    require(step != 0, "new_b equals b, but every update moves the bias.")

    y, x = rule.label(step > 0), scale(1 / step, change)
    factor, z = error_factor(rule, y), score(w, b, x)
    require(
        rule.predict(z) != y,
        f"No update leads to new_w and new_b: it would be on the point {','.join(map(str, x))} "
        f"with the label {y}, which w and b already classify correctly. Check rule and zero.",
    )
    after = score(given.new_w, given.new_b, x)
    results = {"x": x, "y": y, "eta": step / factor, "feature": x[given.index - 1], "score": z}
    values = {"rule": rule, "step": step, "change": change, "factor": factor, "after": after}
    asks = ("x", "y") if given.ask in ("point", "claims") else (given.ask,)
    if given.ask == "claims":
        return Problem(results, asks, values, claims=_claims(given, rule, results, after))
    return Problem(results, asks, values, _mistakes(given, given.ask, rule, results))


def _mistakes(given: Given, ask: str, rule: Rule, results: dict[str, Any]) -> list[Mistake]:
    x, y, eta = results["x"], results["y"], results["eta"]
    step = given.new_b - given.b
    size = abs(step / eta)
    if ask == "eta":
        factor_slip, times = other_textbook(rule)
        rates = [
            (factor_slip, eta / times),
            *(("from-a-weight", eta * abs(feature)) for feature in x),
            ("dropped-old", abs(given.new_b) / size),
            ("added-old", abs(given.new_b + given.b) / size),
            ("inverted", 1 / eta),
        ]
        # The key is a short decimal, so a recurring one would be no temptation.
        return [Mistake(tag, rate) for tag, rate in rates if rate and 100 % rate.q == 0]
    points = [
        ("reversed", scale(S.NegativeOne, x), rule.other(y)),
        ("forgot-to-divide", scale(step, x), y),
        ("divided-by-eta", scale(step / eta, x), y),
        ("dropped-old", scale(1 / step, given.new_w), y),
        ("wrong-label", x, rule.other(y)),
        ("point-sign", scale(S.NegativeOne, x), y),
        ("reversed-undivided", scale(-step, x), rule.other(y)),
    ]
    if ask == "point":
        return [Mistake(tag, (point, label)) for tag, point, label in points]
    if ask == "feature":
        found = [Mistake(tag, point[given.index - 1]) for tag, point, _ in points]
        return [*found, *(Mistake("other-feature", feature) for feature in x)]
    return [
        Mistake("score-after", score(given.new_w, given.new_b, x)),
        Mistake("left-out-bias", dot(given.w, x)),
        *(Mistake(tag, score(given.w, given.b, point)) for tag, point, _ in points),
    ]


def _claims(given: Given, rule: Rule, results: dict[str, Any], after: Rational) -> list[Claim]:
    """For each quantity, its true value and the value of the likeliest slip."""
    y = results["y"]
    fixed = rule.predict(after) == y
    rows = [
        ("y", y, True, "wrong-label"),
        ("y", rule.other(y), False, "wrong-label"),
        ("corrected", True, fixed, "corrected"),
        ("corrected", False, not fixed, "corrected"),
    ]
    for name in ("eta", "feature", "score"):
        rows.append((name, results[name], True, f"missed-{name}"))
        slips = [slip for slip in _mistakes(given, name, rule, results) if slip[1] != results[name]]
        rows += [(name, value, False, tag) for tag, value in slips[:1]]
    # The sign of the score tells the label.
    ideas = {"score": "y"}
    return [
        Claim((name, value, right), right, tag, ideas=frozenset({ideas.get(name, name)}))
        for name, value, right, tag in rows
    ]
