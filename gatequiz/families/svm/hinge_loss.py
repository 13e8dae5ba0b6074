"""Hinge loss and slack, and the soft-margin objective ½‖w‖² + C Σξ."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from sympy import Rational, S

from gatequiz.dice import Dice
from gatequiz.errors import BadInput, require
from gatequiz.families.common import require_size
from gatequiz.families.quantities import quotients
from gatequiz.families.svm.common import Data, read_data, shown
from gatequiz.families.svm.writing import equation
from gatequiz.maths.svm import Machine
from gatequiz.maths.vectors import Matrix, Vector, dot, scale, squared_norm, total, vector
from gatequiz.problem import Claim, Mistake, Problem, Settings

MAX_CORNERS = 20


@dataclass(frozen=True)
class Given:
    w: Vector
    points: Matrix
    labels: Vector
    b: Rational = S.Zero
    c: Rational = S.One
    other_w: Vector | None = None
    other_b: Rational = S.Zero
    edges: bool = False
    ask: Literal["objective", "loss", "claims", "tie", "bias"] = "objective"


class Costs(NamedTuple):
    """What one choice of w and b pays on a data set."""

    machine: Machine
    scores: Vector
    agreements: Vector
    slacks: Vector
    loss: Rational
    norm: Rational  # squared
    penalty: Rational


class Said(NamedTuple):
    kind: str
    point: int
    number: Any
    right: bool


_PLACES: dict[str, Callable[[Rational], Any]] = {
    "beyond": lambda m: m > 1,
    "edge": lambda m: m == 1,
    "inside": lambda m: 0 < m < 1,
    "wrong": lambda m: m < 0,
}
# Points and features.
_SHAPES = {
    "loss": {"easy": (1, 2), "medium": (3, 2)},
    "objective": {"medium": (4, 2), "hard": (5, 2)},
    "claims": {"easy": (3, 2), "medium": (4, 3), "hard": (5, 2)},
    "tie": {"hard": (4, 2)},
    "bias": {"hard": (4, 2)},
}


def draw(dice: Dice, settings: Settings) -> Given | None:
    ask, level = settings.ask, settings.difficulty
    count, features = _SHAPES[ask][level]
    w = tuple(dice.nonzero(-2, 2) for _ in range(features))
    w = w if ask == "bias" else scale(S.Half, w)
    b = S.Zero if ask == "bias" else dice.nonzero(-4, 4) / 2
    machine = Machine(w, b)
    scores = {x: machine.score(x) for x in dice.points(3 * count, features, -3, 4)}
    points = tuple(x for x, score in scores.items() if 0 < abs(score) <= 3)[:count]
    right = 0.5 if count == 1 else 0.7
    labels = vector(1 if (scores[x] > 0) == dice.chance(right) else -1 for x in points)
    if len(points) < count or len(set(labels)) < min(count, 2):
        return None
    agreements = machine.agreements(points, labels)
    varied = min(agreements) < 0 and max(agreements) > 1 and any(0 < m <= 1 for m in agreements)
    if not (varied if count > 1 else agreements[0] < 1 or dice.chance(0.2)):
        return None
    labels, points = zip(*sorted(zip(labels, points), reverse=True))
    if ask == "tie":
        other = machine.scaled(S(2))
        if dice.chance(0.5):
            other = Machine(dice.vector(2, -2, 2), dice.number(-2, 2))
        if not any(other.w):
            return None
        given = Given(w, points, labels, b, other_w=other.w, other_b=other.b, ask=ask)
        return given if pose(given).answer.q in (1, 2, 4, 5) else None
    c = dice.choice((S.Half, *vector((2, 3, 4, 5, 10)))) if ask == "objective" else S.One
    given = Given(w, points, labels, b, c, edges=level == "hard" and ask != "bias", ask=ask)
    return given if ask != "bias" or pose(given).answer else None


def _costs(machine: Machine, data: Data) -> Costs:
    scores = tuple(map(machine.score, data.points))
    agreements = tuple(y * score for y, score in zip(data.labels, scores))
    slacks = tuple(max(S.Zero, 1 - m) for m in agreements)
    norm = squared_norm(machine.w)
    return Costs(machine, scores, agreements, slacks, total(slacks), norm, norm / 2)


def pose(given: Given) -> Problem:
    data, ask, c = read_data(given.points, given.labels), given.ask, given.c
    require_size("w", given.w, len(data.points[0]), "one for each feature")
    require(c > 0, "c must be positive.")
    require(
        ask == "tie" or not (given.other_w or given.other_b),
        "other_w and other_b go with ask=tie.",
    )
    costs = _costs(Machine(given.w, given.b), data)
    values = shown(data) | {"costs": costs}
    if given.edges:
        require(ask not in ("tie", "bias"), f"edges does not go with ask={ask}.")
        require(any(given.w), "w is all zeros, so there are no edges. Leave out edges.")
        values["lines"] = [equation(costs.machine, level) for level in (1, -1)]
    if ask == "tie":
        return _tie(given, data, costs, values)
    if ask == "bias":
        return _best_bias(given, data, values)
    objective = costs.penalty + c * costs.loss
    results = {"slacks": costs.slacks, "loss": costs.loss, "objective": objective}
    if ask == "claims":
        require(all(costs.scores), "A point is on the boundary. Leave out ask=claims.")
        return Problem(results, ("slacks",), values, claims=list(_claims(costs)))
    if ask == "loss":
        return Problem(results, ("loss",), values, _loss_slips(costs, data))
    mistakes = [
        Mistake("no-half", costs.norm + c * costs.loss),
        Mistake("forgot-c", costs.penalty + costs.loss),
        Mistake("c-on-weights", c * costs.penalty + costs.loss),
        Mistake("no-penalty", c * costs.loss),
        Mistake("bias-in-norm", objective + given.b**2 / 2),
        *(Mistake(tag, costs.penalty + c * loss) for tag, loss in _loss_slips(costs, data)),
    ]
    exact = objective.q == 8  # a key that ends in 125 is better left unrounded
    return Problem(results, ("objective",), values, mistakes, places=3 if exact else None)


def _loss_slips(costs: Costs, data: Data) -> list[Mistake]:
    agreements, zero = costs.agreements, S.Zero
    unbiased = _costs(Machine(costs.machine.w, zero), data)
    losses = {
        "only-misclassified": total(1 - m for m in agreements if m < 0),
        "perceptron-loss": total(max(zero, -m) for m in agreements),
        "no-floor": total(1 - m for m in agreements),
        "ignored-label": total(max(zero, 1 - score) for score in costs.scores),
        "forgot-bias": unbiased.loss,
        "both-ways": total(abs(1 - m) for m in agreements),
        "counted": S(sum(map(bool, costs.slacks))),
        "squared-slack": squared_norm(costs.slacks),
        "added-score": total(max(zero, 1 + m) for m in agreements),
        "mean-loss": costs.loss / len(agreements),
    }
    return [Mistake(tag, loss) for tag, loss in losses.items() if loss >= 0]


def _claims(costs: Costs) -> Iterator[Claim]:
    def claim(kind: str, point: int, number: Any, right: Any, tag: str, idea: str) -> Claim:
        said = Said(kind, point, number, bool(right))
        return Claim(said, said.right, f"misjudged-{tag}", ideas=frozenset({idea}))

    for i, (m, slack) in enumerate(zip(costs.agreements, costs.slacks)):
        decoy = "inside" if m < 0 or m == 1 else "wrong" if m < 1 else "edge"
        for kind, holds in _PLACES.items():
            if holds(m) or kind == decoy:
                yield claim(kind, i, None, holds(m), "place", f"point {i}")
        for number in dict.fromkeys((slack, abs(1 - m) if m > 1 else abs(m), S.Zero)):
            yield claim("slack", i, number, number == slack, "slack", f"point {i}")
    errors, paying = sum(bool(m < 0) for m in costs.agreements), sum(map(bool, costs.slacks))
    for count in dict.fromkeys((errors, paying)):
        yield claim("errors", 0, count, count == errors, "count", "count")
        yield claim("paying", 0, count, count == paying, "count", "count")
    for loss in dict.fromkeys((costs.loss, costs.loss - paying, costs.loss + 1)):
        if loss >= 0:
            yield claim("loss", 0, loss, loss == costs.loss, "slack", "loss")


def _tie(given: Given, data: Data, first: Costs, values: dict[str, Any]) -> Problem:
    if given.other_w is None:
        raise BadInput("ask=tie needs other_w and other_b, the second classifier.")
    require_size("other_w", given.other_w, len(given.w), "as many as w")
    second = _costs(Machine(given.other_w, given.other_b), data)
    extra, saved = second.penalty - first.penalty, first.loss - second.loss
    require(
        extra * saved > 0,
        "No single positive C gives a tie: one classifier must have the shorter w, "
        "and the other the smaller hinge loss.",
    )
    theirs = dict(_loss_slips(second, data))
    mistakes = quotients(
        ("no-half", 2 * extra, saved),
        ("c-on-weights", saved, extra),
        *((tag, extra, v - theirs[tag]) for tag, v in _loss_slips(first, data) if tag in theirs),
    )
    positive = [mistake for mistake in mistakes if mistake.value > 0]
    return Problem({"c": extra / saved}, ("c",), values | {"second": second}, positive)


def _best_bias(given: Given, data: Data, values: dict[str, Any]) -> Problem:
    """The loss is convex and piecewise linear in b, so it is least at a corner."""
    require(not given.b, "ask=bias finds b. Leave it out.")
    require(len(data.points) <= MAX_CORNERS, f"ask=bias takes at most {MAX_CORNERS} points.")
    dots = [dot(given.w, x) for x in data.points]
    corners = [y - product for y, product in zip(data.labels, dots)]
    tried = [_costs(Machine(given.w, b), data) for b in sorted(set(corners))]
    best = min(tried, key=lambda costs: costs.loss)
    # The perceptron's loss has corners of its own, where a point scores 0.
    unmargined = min(
        total(max(S.Zero, y * (at - product)) for y, product in zip(data.labels, dots))
        for at in dots
    )
    mistakes = [
        Mistake("forgot-bias", values["costs"].loss),
        *(Mistake("not-least", costs.loss) for costs in tried),
        Mistake("perceptron-loss", unmargined),
        Mistake("mean-loss", best.loss / len(dots)),
    ]
    last = max(costs.machine.b for costs in tried if costs.loss == best.loss)
    values |= {"dots": dots, "corners": corners, "tried": tried, "last": last}
    return Problem({"loss": best.loss, "b": best.machine.b}, ("loss",), values, mistakes)
