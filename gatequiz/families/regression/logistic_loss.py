"""The mean log loss of a logistic model, its gradient, and one step down it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from sympy import Add, Expr, Rational, S, exp, log

from gatequiz.dice import Dice
from gatequiz.errors import require
from gatequiz.families.common import require_size
from gatequiz.families.quantities import compared, rounded, stated
from gatequiz.families.regression.common import require_score, require_table
from gatequiz.maths.activations import sigmoid
from gatequiz.maths.vectors import Matrix, Vector, dot, transpose
from gatequiz.notation import as_fraction
from gatequiz.problem import Claim, Mistake, Problem, Settings

MAX_POINTS = 20


@dataclass(frozen=True)
class Given:
    points: Matrix
    labels: Vector
    w: Vector
    b: Rational = S.Zero
    eta: Rational | None = None
    index: int = 1
    ask: Literal["loss", "gradient", "step", "claims"] = "loss"


def draw(dice: Dice, settings: Settings) -> Given | None:
    ask = settings.ask
    count = {"easy": 1, "medium": 2, "hard": 3}[settings.difficulty]
    points, labels = dice.points(count, 2, -2, 3), dice.vector(count, 0, 1)
    w, b = (dice.nonzero(-2, 2) / 2, dice.nonzero(-2, 2) / 2), dice.number(-1, 1)
    index = dice.integer(1, 2) if ask in ("gradient", "step") else 1
    scores = [dot(w, x) + b for x in points]
    if max(map(abs, scores)) > 2 or not all(x[index - 1] for x in points) or not any(scores):
        return None
    if len(set(labels)) < min(count, 2) or (ask == "claims" and not all(scores)):
        return None
    eta = dice.choice((S.Half, Rational(2, 5), S(2))) if ask == "step" else None
    return Given(points, labels, w, b, eta, index, ask)


def pose(given: Given) -> Problem:
    points, labels, w, ask = given.points, given.labels, given.w, given.ask
    _check(given)
    scores = tuple(dot(w, x) + given.b for x in points)
    for number, z in enumerate(scores, 1):
        require_score(z, f"The score of row {number} of points")
    # A score signed by the label is positive where the model favours the right class.
    margins = tuple(z if y else -z for z, y in zip(scores, labels))
    chances = [sigmoid(z) for z in scores]
    errors = [p - y for p, y in zip(chances, labels)]
    losses = [_loss(margin) for margin in margins]
    results: dict[str, Any] = {
        "loss": _mean(losses),
        "gradient": tuple(_weighted(errors, feature) for feature in transpose(points)),
        "gradient_b": _mean(errors),
    }
    results |= {f"gradient{i}": slope for i, slope in enumerate(results["gradient"], 1)}
    if given.eta:
        results["w"] = tuple(old - given.eta * g for old, g in zip(w, results["gradient"]))
        results["b"] = given.b - given.eta * results["gradient_b"]
        results |= {f"w{i}": weight for i, weight in enumerate(results["w"], 1)}
    feature = transpose(points)[given.index - 1]
    values = {"rows": list(zip(scores, labels, chances, errors, losses)), "feature": feature}
    if ask == "claims":
        values["margins"] = margins
        return Problem(results, ("loss",), values, claims=_claims(margins, results))

    rough = [[rounded(p, places) for p in chances] for places in (2, 3)]
    if ask == "loss":
        name = "loss"
        rights = [[p if y else 1 - p for p, y in zip(ps, labels)] for ps in rough]
        near = [_mean([-log(p) for p in ps]) for ps in rights if all(ps)]
        slips = _loss_slips(given, scores, margins, losses)
    else:
        name = f"gradient{given.index}"
        near = [_weighted([p - y for p, y in zip(ps, labels)], feature) for ps in rough]
        slips = _gradient_slips(labels, scores, errors, feature)
    if ask == "step":
        old, slope, name = w[given.index - 1], results[name], f"w{given.index}"
        slips = [Mistake(tag, old - given.eta * value) for tag, value in slips]
        slips.append(Mistake("forgot-eta", old - slope))
        near = [old - given.eta * value for value in near]
    # Evaluating logarithms is slow, so it is done once and not each time a slip is compared.
    slips = [Mistake(tag, S(as_fraction(value))) for tag, value in slips]
    return Problem(results, (name,), values, slips, places=2, near=near)


def _check(given: Given) -> None:
    require_table("points", given.points)
    count, size = len(given.points), len(given.points[0])
    require(count <= MAX_POINTS, f"points has {count} rows; the limit is {MAX_POINTS}.")
    require_size("labels", given.labels, count, "one for each point")
    require(set(given.labels) <= {0, 1}, "labels must each be 0 or 1. Type 0 for a label of -1.")
    require_size("w", given.w, size, "one for each feature")
    require(1 <= given.index <= size, f"index must be from 1 to {size}.")
    require(given.ask != "step" or given.eta is not None, "ask=step needs eta, the learning rate.")
    require(given.eta is None or given.eta > 0, "eta must be positive.")


def _loss(margin: Rational) -> Expr:
    return log(1 + exp(-margin))


def _mean(values: Sequence[Expr]) -> Expr:
    return Add(*values) / len(values)


def _weighted(errors: Sequence[Expr], feature: Vector) -> Expr:
    return _mean([error * x for error, x in zip(errors, feature)])


def _loss_slips(given: Given, scores: Vector, margins: Vector, losses: list[Expr]) -> list[Mistake]:
    loss, signs = _mean(losses), [2 * y - 1 for y in given.labels]
    unbiased = [margin - sign * given.b for margin, sign in zip(margins, signs)]
    return [
        Mistake("forgot-to-divide", Add(*losses)),
        Mistake("swapped-labels", _mean([_loss(-margin) for margin in margins])),
        Mistake("ignored-labels", _mean([_loss(z) for z in scores])),
        Mistake("forgot-bias", _mean([_loss(margin) for margin in unbiased])),
        Mistake("base-two", loss / log(2)),
        Mistake("base-ten", loss / log(10)),
        Mistake("absolute-error", _mean([sigmoid(-margin) for margin in margins])),
        Mistake("squared-error", _mean([sigmoid(-margin) ** 2 for margin in margins])),
    ]


def _gradient_slips(labels: Vector, scores: Vector, errors: list[Expr], x: Vector) -> list[Mistake]:
    slope = _weighted(errors, x)
    damped = [error * sigmoid(z) * sigmoid(-z) for error, z in zip(errors, scores)]
    return [
        Mistake("flipped-sign", -slope),
        Mistake("forgot-to-divide", slope * len(x)),
        Mistake("forgot-x", _mean(errors)),
        Mistake("sigmoid-slope", _weighted(damped, x)),
        Mistake("used-score", _weighted([z - y for z, y in zip(scores, labels)], x)),
        Mistake("used-class", _weighted([int(z.p > 0) - y for z, y in zip(scores, labels)], x)),
        Mistake("exponent-sign", _weighted([sigmoid(-z) - y for z, y in zip(scores, labels)], x)),
    ]


def _claims(margins: Vector, results: dict[str, Any]) -> list[Claim]:
    rows, sides = range(1, len(margins) + 1), ("greater", "less")
    claims = stated("baseline", compared(margins[0], 0), sides, "fit")
    if all(margins):  # a point on the boundary has no class
        wrong = sum(margin.p < 0 for margin in margins)
        claims += stated("wrong", wrong, [len(margins) - wrong, *rows], "fit")
    if margins.count(min(margins)) == 1 and len(margins) > 1:
        claims += stated("worst", margins.index(min(margins)) + 1, rows)
    # A sign that rounding could change is not fair to ask for.
    for name, slope in (("weight", results["gradient1"]), ("bias", results["gradient_b"])):
        if abs(rounded(slope)) >= Rational(1, 20):
            claims += stated(name, compared(rounded(slope), 0), sides)
    return claims
