"""One neuron: its score, its prediction and its update, under each textbook's rule."""

from typing import Literal, NamedTuple

from sympy import Rational, S

from gatequiz.errors import BadInput, require
from gatequiz.maths.vectors import Vector, add, dot, scale

RuleName = Literal["error", "label", "step"]
Zero = Literal["negative", "positive", "mistake"]


class Rule(NamedTuple):
    name: RuleName
    zero: Zero  # what a score of exactly 0 counts as

    @property
    def negative(self) -> Rational:
        """The label of the negative class; the positive one is always 1."""
        return S.Zero if self.name == "step" else S.NegativeOne

    def label(self, positive: bool) -> Rational:
        return S.One if positive else self.negative

    def other(self, y: Rational) -> Rational:
        return self.label(y != 1)

    def predict(self, z: Rational) -> Rational | None:
        """None where a zero score is a mistake whatever the label."""
        if z.p == 0:
            return None if self.zero == "mistake" else self.label(self.zero == "positive")
        return self.label(z.p > 0)

    def factor(self, y: Rational, z: Rational) -> Rational:
        """What multiplies ηx in the update: 0 for a point that is already right."""
        prediction = self.predict(z)
        if prediction == y:
            return S.Zero
        return y if self.name == "label" else y - prediction

    def require_labels(self, name: str, labels: Vector) -> None:
        for y in labels:
            if y not in (1, self.negative):
                others = {0: " For 1 and 0, type rule=step.", -1: " For 1 and -1, type rule=error."}
                raise BadInput(
                    f"{name}: rule={self.name} has the labels 1 and {self.negative}, not {y}."
                    + others.get(y, "")
                )


def rule_named(name: RuleName, zero: Zero | None = None) -> Rule:
    require(
        zero != "mistake" or name == "label",
        "zero=mistake goes with rule=label only: the other rules need a prediction.",
    )
    return Rule(name, zero or ("positive" if name == "step" else "negative"))


def score(w: Vector, b: Rational, x: Vector) -> Rational:
    return dot(w, x) + b


def moved(w: Vector, b: Rational, x: Vector, step: Rational) -> tuple[Vector, Rational]:
    """The weights and bias after an update, where `step` is η times the rule's factor."""
    return add(w, scale(step, x)), b + step
