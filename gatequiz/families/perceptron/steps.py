"""What the families about one update share."""

from sympy import Rational, S

from gatequiz.errors import require
from gatequiz.families.common import require_features, require_size
from gatequiz.maths.perceptron import Rule
from gatequiz.maths.vectors import Vector


def require_step(w: Vector, x: Vector, y: Rational, eta: Rational, rule: Rule) -> None:
    require_features("w", w)
    require_size("x", x, len(w), "one for each weight")
    require(eta > 0, "eta must be positive.")
    rule.require_labels("y", (y,))


def other_textbook(rule: Rule) -> tuple[str, Rational]:
    """The slip of using another book's rule: its tag, and what it multiplies each step by."""
    return ("used-label", S.Half) if rule.name == "error" else ("used-error-of-two", S(2))
