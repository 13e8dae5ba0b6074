"""What one update does to a score, in numbers and in symbols."""

from dataclasses import dataclass
from typing import Any, Literal

from sympy import Rational, S, Symbol

from gatequiz.dice import Dice
from gatequiz.errors import require
from gatequiz.families.common import require_features, require_size
from gatequiz.families.perceptron.steps import other_textbook
from gatequiz.maths.perceptron import Rule, RuleName, Zero, rule_named
from gatequiz.maths.training import error_factor, gain
from gatequiz.maths.vectors import Vector, dot, total
from gatequiz.problem import Claim, Mistake, Problem, Settings

ETA, NORM = Symbol("eta"), Symbol("norm_x")


@dataclass(frozen=True)
class Given:
    y: Rational
    x: Vector = ()
    eta: Rational | None = None
    rule: RuleName = "error"
    zero: Zero | None = None
    bias: bool = True
    ask: Literal["change", "after", "other", "formula", "direction", "claims"] = "change"
    z: Rational | None = None
    u: Vector = ()


def draw(dice: Dice, settings: Settings) -> Given | None:
    easy, hard = settings.difficulty == "easy", settings.difficulty == "hard"
    ask, y = settings.ask, rule_named(settings.rule).label(dice.chance(0.5))
    bias = dice.chance(0.8)
    if ask in ("formula", "direction", "claims"):
        eta = dice.choice((None, S.One, S.Half, S(2), S(3))) if ask != "claims" else None
        return Given(y, (), eta, settings.rule, bias=bias, ask=ask)
    size = 2 if easy else dice.integer(3, 4) if hard else dice.integer(2, 3)
    x, u = (tuple(dice.nonzero(-4, 4) for _ in range(size)) for _ in range(2))
    eta = S(dice.choice((1, 1, 2))) if easy else dice.choice((S.One, S(2), S.Half))
    if hard:
        eta = Rational(dice.choice((1, 2, 5)), 10)
    z = dice.number(1, 15) * (-1 if y == 1 else 1) if ask == "after" else None
    if u == x:
        return None
    return Given(y, x, eta, settings.rule, None, bias, ask, z, u if ask == "other" else ())


def pose(given: Given) -> Problem:
    rule = rule_named(given.rule, given.zero)
    rule.require_labels("y", (given.y,))
    require(given.eta is None or given.eta > 0, "eta must be positive.")
    require(not given.u or given.ask == "other", "u is used only with ask=other. Add that.")
    eta = ETA if given.eta is None else given.eta
    factor = error_factor(rule, given.y)
    values = {"rule": rule, "factor": factor, "step": eta * factor, "rate": eta}
    if given.ask in ("change", "after", "other"):
        return _in_numbers(given, rule, values)
    require(
        not given.x and given.z is None,
        f"ask={given.ask} is about any point. Leave out x and z, or type ask=change.",
    )
    results = {"change": eta * factor * (NORM**2 + int(given.bias)), "rises": given.y == 1}
    if given.ask != "formula":
        return Problem(results, ("rises",), values, claims=_claims(given))
    slips = _slips(given, rule, eta, NORM**2)
    unsquared = eta * factor * (NORM + int(given.bias))
    slips += [Mistake("not-squared", unsquared), Mistake("not-squared-and-sign", -unsquared)]
    return Problem(results, ("change",), values, slips)


def _in_numbers(given: Given, rule: Rule, values: dict[str, Any]) -> Problem:
    x, z, step = given.x, given.z, values["step"]
    require(x, "x is missing. Give the point, or type ask=formula for the change in symbols.")
    require(given.eta, "eta is missing. Give the learning rate, as in eta=1.")
    require_features("x", x)
    require(
        given.bias or any(x) or rule.predict(S.Zero) != given.y,
        f"x is 0 and there is no bias, so its score is 0. That already predicts the label "
        f"{given.y}, so there is no update.",
    )
    u = given.u if given.ask == "other" else x
    require_size("u", u, len(x), "one for each feature of x")
    change = step * gain(x, u, given.bias)
    results = {"change": change}
    values |= {"target": u, "product": dot(x, u)}
    slips = _slips(given, rule, given.eta, dot(x, u))
    if given.ask == "other":
        slips.insert(0, Mistake("own-score", step * gain(x, x, given.bias)))
        slips.append(Mistake("others-unchanged", S.Zero))
    slips.append(Mistake("forgot-x", step * (total(u) + int(given.bias))))
    if z is not None:
        require(z == 0 or given.bias or any(x), "z must be 0, since x is 0 and there is no bias.")
        require(
            rule.predict(z) != given.y,
            f"z: a score of {z} already predicts the label {given.y}, so there is no update.",
        )
        if given.ask != "other":
            results["score"] = z + change
    if given.ask != "after":
        return Problem(results, ("change",), values, slips)
    require(z is not None, "ask=after needs z, the score before the update.")
    slips = [Mistake(tag, z + wrong) for tag, wrong in slips]
    return Problem(results, ("score",), values, [*slips, Mistake("dropped-old", change)])


def _slips(given: Given, rule: Rule, eta: Any, product: Any) -> list[Mistake]:
    """Wrong changes in the score of a point whose dot product with x is `product`."""
    step, one = eta * error_factor(rule, given.y), int(given.bias)
    moves = product + one
    bias_slip = "forgot-bias" if given.bias else "added-bias"
    factor_slip, times = other_textbook(rule)
    slips = [
        Mistake(bias_slip, step * (product + 1 - one)),
        Mistake(factor_slip, times * step * moves),
        Mistake("flipped-sign", -step * moves),
        Mistake("forgot-eta", step / eta * moves),
        Mistake(f"{bias_slip}-and-sign", -step * (product + 1 - one)),
    ]
    if given.bias:
        slips += [Mistake("bias-sign", step * (product - 1)), Mistake("forgot-weights", step)]
    return slips


def _claims(given: Given) -> list[Claim]:
    """Statements about every such update. The template words each by its name."""
    up = given.y == 1
    rows = [
        ("rises", up, "direction"),
        ("falls", not up, "direction"),
        ("corrected", False, "corrects"),
    ]
    if given.ask == "direction":
        rows += [("same", False, "direction"), ("mirrored", False, "corrects")]
        return [Claim((name, right), right, tag) for name, right, tag in rows]
    rows += [
        ("repeated", True, "corrects"),
        ("proportional-to-eta", True, "size"),
        ("proportional-to-norm", False, "size"),
        ("ignores-old-score", True, "old-score"),
        ("follows-old-score", False, "old-score"),
        ("along-x", True, "weights"),
        ("every-weight", False, "weights"),
        ("longer", False, "weights"),
        ("others-stay-right", False, "others"),
        ("same-label", False, "others"),
        ("orthogonal", not given.bias, "others"),
    ]
    if given.bias:
        rows += [("bias-rises", up, "direction"), ("orthogonal-bias", True, "others")]
    return [Claim((name, right), right, tag, ideas=frozenset({tag})) for name, right, tag in rows]
