"""One perceptron as a logic gate: from weights to a function, and back."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from sympy import Rational, S

from gatequiz.dice import Dice
from gatequiz.errors import BadInput, require
from gatequiz.families.common import class_plot
from gatequiz.families.perceptron.fitting import (
    Side,
    draw_candidates,
    fit_problem,
    truth_table,
)
from gatequiz.figures import Line
from gatequiz.maths.boolean import Function, function, inputs
from gatequiz.maths.perceptron import Rule, RuleName, rule_named, score
from gatequiz.maths.training import other_zero
from gatequiz.maths.vectors import Matrix, Vector, vector
from gatequiz.problem import Mistake, Problem, Settings

MAX_INPUTS = 4


@dataclass(frozen=True)
class Given:
    w: Vector | None = None
    b: Rational | None = None
    outputs: Vector | None = None
    candidates: Matrix = ()
    rule: RuleName = "error"
    zero: Side | None = None
    ask: Literal["function", "count", "weights"] = "function"


def draw(dice: Dice, settings: Settings) -> Given | None:
    rule = rule_named(settings.rule)
    hard = settings.difficulty == "hard"
    size = 2 if settings.difficulty == "easy" else 4 if hard and settings.ask == "count" else 3
    limit = 2 if settings.ask == "weights" else 4
    w = tuple(dice.nonzero(-limit if hard or size == 2 else 1, limit) for _ in range(size))
    # Any other bias gives the same output for every input.
    b = dice.number(-sum(int(a) for a in w if a > 0), -sum(int(a) for a in w if a < 0))
    computed = _computed(w, b, rule)
    used = {abs(i) for term in computed.terms for i in term}
    if len(used) < size or (hard and min(w) > 0):
        return None
    if settings.ask == "count" and not size - 1 <= sum(computed.table) <= 2**size - size + 1:
        return None  # so few rows on one side can be seen at a glance
    if settings.ask != "weights":
        return Given(w, b, rule=settings.rule, ask=settings.ask)
    candidates = draw_candidates(dice, w, b, inputs(size), rule, settings.right)
    if candidates is None:
        return None
    outputs = vector(map(int, computed.table))
    return Given(outputs=outputs, candidates=candidates, rule=settings.rule, ask="weights")


def pose(given: Given) -> Problem:
    rule = rule_named(given.rule, given.zero)
    if given.ask == "weights":
        return _find_weights(given, rule)
    w, b = given.w, given.b
    if w is None or b is None:
        raise BadInput("Give w and b, or give outputs with ask=weights.")
    require(len(w) <= MAX_INPUTS, f"w has {len(w)} weights; the limit is {MAX_INPUTS}.")
    points, computed = inputs(len(w)), _computed(w, b, rule)
    labels = tuple(map(rule.label, computed.table))
    count = S(sum(computed.table))
    slips = list(_slips(w, b, rule, computed))
    if given.ask == "count":
        mistakes = [Mistake(tag, S(sum(slip.table))) for tag, slip in slips]
    else:
        mistakes = [Mistake(tag, slip) for tag, slip in slips if not slip.is_constant]
    return Problem(
        {"function": computed, "count": count},
        (given.ask,),
        values={
            "rule": rule,
            "size": len(w),
            "rows": [(x, score(w, b, x), y) for x, y in zip(points, labels)],
            "plot": class_plot(points, labels, [Line(w, b, shaded=True)], legend=("true", "false")),
        },
        mistakes=mistakes,
    )


def _computed(w: Vector, b: Rational, rule: Rule) -> Function:
    return function(rule.predict(score(w, b, x)) == 1 for x in inputs(len(w)))


def _slips(
    w: Vector, b: Rational, rule: Rule, computed: Function
) -> Iterator[tuple[str, Function]]:
    yield "zero-score", _computed(w, b, other_zero(rule))
    yield "forgot-bias", _computed(w, S.Zero, rule)
    yield "bias-sign", _computed(w, -b, rule)
    yield "opposite", computed.opposite
    yield "dropped-minus", _computed(tuple(map(abs, w)), b, rule)
    yield "reversed-weights", _computed(w[::-1], b, rule)
    # An input of 2x - 1 is the same as doubled weights and a lower bias.
    yield "minus-one-inputs", _computed(tuple(2 * a for a in w), b - sum(w), rule)


def _find_weights(given: Given, rule: Rule) -> Problem:
    if given.outputs is None:
        raise BadInput("ask=weights needs outputs, such as outputs=0,0,0,1 for AND.")
    wanted = truth_table(given.outputs, rule, range(1, MAX_INPUTS + 1))
    size = len(wanted.table).bit_length() - 1
    points, labels = inputs(size), tuple(map(rule.label, wanted.table))
    values = {"rule": rule, "size": size, "wanted": wanted, "points": points, "labels": labels}
    return fit_problem(given.candidates, points, labels, rule, values)
