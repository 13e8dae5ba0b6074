"""The points of a table or plot that a given perceptron gets wrong."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from sympy import Rational, S

from gatequiz.dice import Dice
from gatequiz.errors import require
from gatequiz.families.common import point_names, require_labelled, require_size
from gatequiz.families.perceptron import runs
from gatequiz.families.perceptron.fitting import trial
from gatequiz.figures import Line
from gatequiz.maths.perceptron import Rule, RuleName, Zero, rule_named, score
from gatequiz.maths.training import other_zero
from gatequiz.maths.vectors import Matrix, Vector
from gatequiz.problem import Claim, Mistake, Problem, Settings


@dataclass(frozen=True)
class Given:
    w: Vector
    b: Rational
    points: Matrix
    labels: Vector
    rule: RuleName = "error"
    zero: Zero | None = None
    ask: Literal["count", "which", "accuracy", "kinds"] = "count"
    shown: Literal["table", "plot"] = "table"


def draw(dice: Dice, settings: Settings) -> Given | None:
    rule = rule_named(settings.rule)
    easy, hard = settings.difficulty == "easy", settings.difficulty == "hard"
    plotted = dice.chance(0.5) and not (hard and settings.ask == "which")
    size = 3 if hard and not plotted else 2
    count = 4 if easy else dice.integer(5, 6) if size == 3 or not hard else 8
    if settings.ask == "which":
        count = 4  # a point that is in no option would be idle
    points = dice.points(count, size, 0 if easy else -3, 4)
    w = tuple(dice.nonzero(-3, 3) for _ in range(size))
    on_boundary = hard or (not easy and dice.chance(0.4))
    b = -score(w, S.Zero, dice.choice(points)) if on_boundary else dice.nonzero(-6, 6)
    scores = [score(w, b, x) for x in points]
    if not 0 < abs(b) <= 9 or not min(scores) < 0 < max(scores) or (easy and 0 in scores):
        return None
    errors = settings.right if settings.ask == "which" else dice.integer(1, min(count - 1, 5))
    wrong = dice.sample(range(count), errors)
    labels = tuple(
        rule.other(y) if i in wrong else y for i, y in enumerate(map(rule.predict, scores))
    )
    if len(set(labels)) == 1:
        return None
    shown: Literal["table", "plot"] = "plot" if plotted else "table"
    return Given(w, b, points, labels, settings.rule, ask=settings.ask, shown=shown)


def pose(given: Given) -> Problem:
    w, b, points, labels = given.w, given.b, given.points, given.labels
    rule = rule_named(given.rule, given.zero)
    require_labelled(points, labels)
    require_size("w", w, len(points[0]), "one for each feature")
    rule.require_labels("labels", labels)

    names = point_names(len(points))
    tried = trial(w, b, points, labels, rule)
    scores, wrong = tried.scores, tried.missed
    data = runs.plot(points, labels, rule)
    require(data or given.shown == "table", "shown=plot needs two features and at most 30 points.")
    boundary = Line(w, b, "z = 0; shaded where z > 0", shaded=True)
    ringed = [points[i] for i in wrong]
    # A ring would also go round a point of the other label in the same place.
    clear = sum(x in ringed for x in points) == len(wrong)
    results = {**_tally(labels, wrong), "which": tuple(names[i] for i in wrong)}
    return Problem(
        results,
        (given.ask,),
        values={
            "rule": rule,
            "names": names,
            "scores": scores,
            "wrong": wrong,
            "correct": len(points) - len(wrong),
            "data": data,
            "plot": runs.plot(points, labels, rule, (boundary,), ringed) if clear else None,
        },
        mistakes=[] if given.ask == "which" else _mistakes(given, rule, wrong),
        claims=[
            Claim((name, i), i in wrong, "zero-score" if scores[i] == 0 else "misjudged-point")
            for i, name in enumerate(names)
            if given.ask == "which"
        ],
    )


def _wrong(given: Given, rule: Rule, w: Vector, b: Rational) -> Sequence[int]:
    return trial(w, b, given.points, given.labels, rule).missed


def _tally(labels: Vector, wrong: Sequence[int]) -> dict[str, Any]:
    missed = sum(labels[i] == 1 for i in wrong)
    return {
        "count": len(wrong),
        "accuracy": Rational(len(labels) - len(wrong), len(labels)),
        "kinds": (missed, len(wrong) - missed),
    }


def _mistakes(given: Given, rule: Rule, wrong: Sequence[int]) -> list[Mistake]:
    w, b, labels = given.w, given.b, given.labels
    everyone = range(len(labels))
    slips = [
        ("zero-score", _wrong(given, other_zero(rule), w, b)),
        ("forgot-bias", _wrong(given, rule, w, S.Zero)),
        ("counted-correct", [i for i in everyone if i not in wrong]),
        ("bias-sign", _wrong(given, rule, w, -b)),
        ("wrong-pairs", _wrong(given, rule, w[::-1], b)),
    ]
    if given.ask != "kinds":
        slips += [
            ("one-class", [i for i in wrong if labels[i] == 1]),
            ("one-class", [i for i in wrong if labels[i] != 1]),
            ("negative-scores", [i for i in everyone if score(w, b, given.points[i]) < 0]),
        ]
    mistakes = [Mistake(tag, _tally(labels, found)[given.ask]) for tag, found in slips]
    if given.ask == "kinds":
        mistakes.insert(1, Mistake("swapped-kinds", _tally(labels, wrong)["kinds"][::-1]))
    return mistakes
