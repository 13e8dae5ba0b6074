"""Softmax probabilities, their cross-entropy and its gradient."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from sympy import Expr, Rational, S, exp, log

from gatequiz.dice import Dice
from gatequiz.errors import require
from gatequiz.families.network.common import require_exponent, value_claims, verdict
from gatequiz.families.quantities import rounded
from gatequiz.maths.activations import sigmoid
from gatequiz.maths.network import normalised
from gatequiz.maths.vectors import Vector, total
from gatequiz.problem import Claim, Mistake, Problem, Settings

MAX_CLASSES = 10
LARGE = 5  # beyond this, the greatest score is subtracted first


@dataclass(frozen=True)
class Given:
    scores: Vector
    label: int | None = None
    logs: bool = False
    ask: Literal["probability", "loss", "gradient", "claims"] = "probability"
    index: int | None = None


def draw(dice: Dice, settings: Settings) -> Given | None:
    ask, level = settings.ask, settings.difficulty
    size = 3 if level == "easy" else dice.integer(3, 4)
    logs = level == "easy" or ask == "claims"
    if logs:
        scores = tuple(map(S, dice.sample(range(1, 10), size)))
    else:
        shift = dice.choice((20, 50, 100, 500, 1000)) if level == "hard" else dice.integer(0, 1)
        scores = tuple(shift + score for score in dice.vector(size, -1, 2))
    if len(set(scores)) < 3:
        return None
    label = None if ask == "probability" else dice.integer(1, size)
    index = dice.integer(1, size) if ask in ("probability", "gradient") else None
    return Given(scores, label, logs, ask, index)


def pose(given: Given) -> Problem:
    scores, label = given.scores, given.label
    size = len(scores)
    require(2 <= size <= MAX_CLASSES, f"scores needs from 2 to {MAX_CLASSES} entries.")
    require(label is None or 1 <= label <= size, f"label must be from 1 to {size}.")
    require(label or given.ask == "probability", f"ask={given.ask} needs label, the true class.")
    index = (label or 1) if given.index is None else given.index
    require(1 <= index <= size, f"index must be from 1 to {size}.")
    if given.logs:
        require(min(scores) > 0, "With logs=yes, scores must be positive.")
    else:
        require(given.ask != "claims", "ask=claims goes with logs=yes.")
        require_exponent("The spread of scores", max(scores) - min(scores))

    shift = max(scores) if not given.logs and max(map(abs, scores)) > LARGE else S.Zero
    shifted = tuple(score - shift for score in scores)
    powers = scores if given.logs else tuple(map(exp, shifted))
    p = normalised(powers)
    results: dict[str, Any] = {"p": p} | {f"p{i}": value for i, value in enumerate(p, 1)}
    if label:
        gradient = tuple(value - int(i == label) for i, value in enumerate(p, 1))
        results |= {"loss": log(total(powers) / powers[label - 1]), "gradient": gradient}
        results |= {f"dz{i}": value for i, value in enumerate(gradient, 1)}
    asks = {"probability": f"p{index}", "gradient": f"dz{index}"}.get(given.ask, "loss")
    k = (label if label and asks == "loss" else index) - 1

    def asked(probability: Expr) -> Expr:
        if asks == "loss":
            return -log(probability)
        return probability - int(given.ask == "gradient" and index == label)

    # Wrong answers are shown to two places, and exact powers of e would only make them slow.
    close = powers if given.logs else tuple(rounded(power, 20) for power in powers)
    near = [normalised(row)[k] for n in (2, 3) if all(row := [rounded(e, n) for e in close])]
    near += [rounded(p[k], n) for n in (2, 3) if asks == "loss" and rounded(p[k], n)]
    mistakes = [Mistake(tag, asked(q)) for tag, q in _slips(given, close, k) if 0 < q < 1]
    return Problem(
        results,
        (asks,),
        {
            "index": index,
            "shift": shift,
            "shifted": shifted,
            "powers": powers,
            "sum": total(powers),
        },
        [*_misreadings(given, normalised(close), k), *mistakes],
        list(_claims(given, p)) if given.ask == "claims" else (),
        places=2,
        near=list(map(asked, near)),
    )


def _slips(given: Given, powers: Vector, k: int) -> Iterator[tuple[str, Expr]]:
    """The probability of class k after each slip."""
    scores = tuple(rounded(log(s), 9) for s in given.scores) if given.logs else given.scores
    if min(scores) >= 0 and any(scores):
        yield "no-exponentials", normalised(scores)[k]
    yield "left-out-own", powers[k] / (total(powers) - powers[k])
    yield "negated-scores", normalised(tuple(1 / power for power in powers))[k]
    if abs(scores[k]) <= 3:
        yield "sigmoid-alone", rounded(sigmoid(scores[k]), 9)
    yield "divided-by-greatest", powers[k] / max(powers)
    yield "equal-shares", Rational(1, len(powers))


def _misreadings(given: Given, p: Vector, k: int) -> Iterator[Mistake]:
    """The right probabilities, and then the wrong use of them."""
    if given.ask == "loss":
        yield Mistake("base-two", -log(p[k]) / log(2))
        yield Mistake("base-ten", -log(p[k]) / log(10))
        yield Mistake("predicted-class", -log(max(p)))
        yield Mistake("weighted-by-p", -p[k] * log(p[k]))
        yield Mistake("no-logarithm", 1 - p[k])
        yield Mistake("all-classes", -total(map(log, p)))
    elif given.ask == "gradient":
        true = int(k + 1 == given.label)
        yield Mistake("gradient-sign", true - p[k])
        yield Mistake("wrong-target", p[k] - (1 - true))
        yield Mistake("softmax-slope", p[k] * (1 - p[k]))
        yield Mistake("by-probability", -true / p[k])
    else:
        yield Mistake("complement", 1 - p[k])


def _claims(given: Given, p: Vector) -> Iterator[Claim]:
    label = given.label or 1
    # The probability of the true class, its loss and its gradient each settle the others.
    for i, value in enumerate(p, 1):
        slips = [Mistake(tag, q) for tag, q in _slips(given, given.scores, i - 1) if q < 1]
        wrong = [slip for slip in slips if slip.tag not in ("no-exponentials", "sigmoid-alone")]
        yield from value_claims("p", i, value, "softmax-rule", wrong, "shares", f"class {i}")
        gradient = value - int(i == label)
        wrong = [Mistake("gradient-sign", -gradient)]
        ideas = ("gradient", f"class {i}")
        yield from value_claims("gradient", i, gradient, "gradient-rule", wrong, *ideas)
    wrong = [Mistake("predicted-class", 1 / max(p)), Mistake("loss-sign", p[label - 1])]
    yield from value_claims("loss", label, 1 / p[label - 1], "loss-rule", wrong, f"class {label}")
    yield verdict("shift", 0, True, "differences", "shift")
    yield verdict("shift-moves", 0, False, "differences", "shift")
    yield verdict("double", 0, len(set(p)) == 1, "differences", "double")
    yield verdict("double-order", 0, True, "differences", "double")
