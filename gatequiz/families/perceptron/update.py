"""One step of training on one point."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from sympy import Rational, S

from gatequiz.dice import Dice
from gatequiz.errors import require
from gatequiz.families.common import class_plot
from gatequiz.families.perceptron.steps import other_textbook, require_step
from gatequiz.figures import Line, Plot
from gatequiz.maths.perceptron import Rule, RuleName, Zero, moved, rule_named, score
from gatequiz.maths.vectors import Vector, dot, scale
from gatequiz.problem import Mistake, Problem, Settings


@dataclass(frozen=True)
class Given:
    w: Vector
    b: Rational
    x: Vector
    y: Rational
    eta: Rational
    rule: RuleName = "error"
    zero: Zero | None = None
    ask: Literal["both", "weights", "bias", "weight", "dot", "score"] = "both"
    index: int | None = None


def draw(dice: Dice, settings: Settings) -> Given | None:
    rule = rule_named(settings.rule)
    hard = settings.difficulty == "hard"
    if settings.difficulty == "easy":
        w, x = dice.vector(2, -3, 4), dice.vector(2, 1, 4)
        eta = dice.choice((1, 1, 1, 2))
    else:
        size = dice.integer(3, 4) if hard else dice.choice((2, 2, 3))
        w, x = dice.vector(size, -5, 5), tuple(dice.nonzero(-4, 4) for _ in range(size))
        eta = dice.choice((1, 1, 2, 3))
    b = -dot(w, x) if hard and dice.chance(0.25) else dice.number(-6, 6)
    if not any(w) or abs(b) > 12 or (not hard and score(w, b, x) == 0):
        return None
    predicted = rule.predict(score(w, b, x))
    y = predicted if hard and dice.chance(0.2) else rule.other(predicted)
    index = dice.integer(1, len(w)) if settings.ask == "weight" else None
    return Given(w, b, x, y, S(eta), settings.rule, ask=settings.ask, index=index)


def pose(given: Given) -> Problem:
    w, b, x, y = given.w, given.b, given.x, given.y
    rule = rule_named(given.rule, given.zero)
    index = 1 if given.index is None else given.index
    require_step(w, x, y, given.eta, rule)
    require(1 <= index <= len(w), f"index must be from 1 to {len(w)}.")

    z = score(w, b, x)
    factor = rule.factor(y, z)
    step = given.eta * factor
    new_w, new_b = moved(w, b, x, step)
    new_dot = dot(new_w, x)
    results = {"w": new_w, "b": new_b, "dot": new_dot, "score": new_dot + new_b}
    results |= {f"w{i}": weight for i, weight in enumerate(new_w, 1)}
    asks = {"both": ("w", "b"), "weights": ("w",), "bias": ("b",), "weight": (f"w{index}",)}
    return Problem(
        results,
        asks.get(given.ask, (given.ask,)),
        values={
            "rule": rule,
            "index": index,
            "z": z,
            "old_dot": z - b,
            "prediction": rule.predict(z),
            "factor": factor,
            "step": step,
            "change": scale(step, x),
            "corrected": rule.predict(results["score"]) == y,
            "plot": _before_and_after(given, new_w, new_b),
        },
        mistakes=[
            *(
                Mistake(tag, _asked(given, index, *slip))
                for tag, slip in _slips(given, rule, z, new_w, new_b)
            ),
            *_misreadings(given, results),
        ],
    )


def _asked(given: Given, index: int, w: Vector, b: Rational) -> Any:
    match given.ask:
        case "both":
            return w, b
        case "weights":
            return w
        case "bias":
            return b
        case "weight":
            return w[index - 1]
        case "dot":
            return dot(w, given.x)
    return score(w, b, given.x)


def _slips(
    given: Given, rule: Rule, z: Rational, new_w: Vector, new_b: Rational
) -> Iterator[tuple[str, tuple[Vector, Rational]]]:
    """The weights and bias that each slip in the update leads to."""
    w, b, x, y, eta = given.w, given.b, given.x, given.y, given.eta
    step = new_b - b
    if step == 0:
        towards = eta * (y if rule.name == "label" else y - rule.other(y))
        yield "zero-score" if z == 0 else "updated-anyway", moved(w, b, x, towards)
        yield "updated-away", moved(w, b, x, -towards)
        if rule.name != "label":
            yield "used-label", moved(w, b, x, eta * y)
        yield "updated-without-eta", moved(w, b, x, towards / eta)
    else:
        yield "forgot-bias", (new_w, b)
        yield "zero-score" if z == 0 and rule.zero != "mistake" else "no-update", (w, b)
        tag, times = other_textbook(rule)
        yield tag, moved(w, b, x, times * step)
        yield "flipped-sign", moved(w, b, x, -step)
        yield "forgot-eta", moved(w, b, x, step / eta)
        yield "bias-sign", (new_w, b - step)
        yield "forgot-x", (tuple(weight + step for weight in w), new_b)
        yield "dropped-old", (scale(step, x), step)
        yield "bias-per-feature", (new_w, b + step * len(x))
        yield "forgot-weights", (w, new_b)
    # From a large score this slip lands too far off to tempt anyone.
    if rule.name != "label" and abs(z.p) <= 6 * z.q:
        yield "used-score", moved(w, b, x, eta * (y - z))


def _misreadings(given: Given, results: dict[str, Any]) -> list[Mistake]:
    """The right update, and then the wrong quantity."""
    if given.ask == "weight":
        return [Mistake("other-weight", weight) for weight in results["w"]]
    confused = {"dot": ("added-bias", "score"), "score": ("left-out-bias", "dot")}
    if given.ask in confused:
        tag, name = confused[given.ask]
        return [Mistake(tag, results[name])]
    return []


def _before_and_after(given: Given, new_w: Vector, new_b: Rational) -> Plot | None:
    if not any(new_w) or new_b == given.b:
        return None
    before = Line(given.w, given.b, "before", dashed=True)
    after = Line(new_w, new_b, "after; shaded where z > 0", shaded=True)
    return class_plot((given.x,), (given.y,), (before, after), names=["x"])
