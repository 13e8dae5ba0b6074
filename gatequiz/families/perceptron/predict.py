"""The score of a point, and the class that it predicts."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from sympy import Rational, S

from gatequiz.dice import Dice
from gatequiz.errors import require
from gatequiz.families.common import require_features, require_size
from gatequiz.families.perceptron.fitting import Side
from gatequiz.maths.perceptron import Rule, RuleName, rule_named, score
from gatequiz.maths.training import other_zero, steps_to_class
from gatequiz.maths.vectors import Matrix, Vector, total
from gatequiz.problem import Claim, Mistake, Problem, Settings


@dataclass(frozen=True)
class Given:
    w: Vector
    b: Rational
    x: Vector = ()
    rule: RuleName = "error"
    zero: Side | None = None
    ask: Literal["prediction", "score", "which", "feature"] = "prediction"
    points: Matrix = ()
    y: Rational = S.One


def draw(dice: Dice, settings: Settings) -> Given | None:
    rule, ask = rule_named(settings.rule), settings.ask
    easy, hard = settings.difficulty == "easy", settings.difficulty == "hard"
    size = 2 if easy else 4 if hard and ask != "which" else 3
    unit = S.Half if hard and dice.chance(0.5) else S.One
    w = tuple(unit * dice.nonzero(-5, 5) for _ in range(size))
    points = dice.points(12 if ask == "which" else 1, size, -1 if easy else -4, 4)
    on_boundary = not easy and ask in ("prediction", "which") and dice.chance(0.8 if hard else 0.3)
    b = -score(w, S.Zero, points[0]) if on_boundary else dice.nonzero(-7, 7)
    y = rule.label(dice.chance(0.5))
    if not 0 < abs(b) <= 12:
        return None
    if ask == "which":
        room, kept = {True: settings.right, False: 4 - settings.right}, []
        for x in points:
            right = rule.predict(score(w, b, x)) == y
            if room[right]:
                room[right] -= 1
                kept.append(x)
        return Given(w, b, (), settings.rule, None, ask, tuple(kept), y) if len(kept) == 4 else None
    if ask == "feature":
        # Mostly the score can land on 0, so that the rule for a zero score decides the answer.
        crossing = score(w[:-1], b, points[0][:-1]) / w[-1]
        if abs(w[-1]) == 1 or not 1 < abs(crossing) < 12 or (crossing.q > 1 and dice.chance(0.7)):
            return None
        return Given(w, b, points[0][:-1], settings.rule, ask=ask, y=y)
    x = points[0]
    return Given(w, b, x, settings.rule, ask=ask) if all(x) and min(*w, *x) < 0 else None


def pose(given: Given) -> Problem:
    rule = rule_named(given.rule, given.zero)
    require_features("w", given.w)
    rule.require_labels("y", (given.y,))
    if given.ask == "which":
        return _which(given, rule)
    require(not given.points, "points is used only with ask=which. Add that, or give one x.")
    if given.ask == "feature":
        return _feature(given, rule)
    require(given.x, "x is missing. Give the point, as in x=2,1.")
    require_size("x", given.x, len(given.w), "one for each weight")
    z = score(given.w, given.b, given.x)
    prediction = rule.predict(z)
    results = {"score": z, "prediction": prediction}
    slips = list(_wrong_scores(given.w, given.b, given.x))
    if given.ask == "score":
        return Problem(results, ("score",), {"rule": rule}, slips)
    mistakes = [Mistake("zero-score" if z == 0 else "wrong-class", (z, rule.other(prediction)))]
    for tag, wrong in slips:
        mistakes.append(Mistake(tag, (wrong, rule.predict(wrong))))
    # Otherwise the one score that is printed twice would be the right one.
    if twin := next((wrong for tag, wrong in slips[:1] if wrong != z), None):
        mistakes.append(Mistake("bias-and-class", (twin, rule.other(rule.predict(twin)))))
    return Problem(results, ("score", "prediction"), {"rule": rule}, mistakes)


def _wrong_scores(w: Vector, b: Rational, x: Vector) -> Iterator[Mistake]:
    yield Mistake("forgot-bias", score(w, S.Zero, x))
    yield Mistake("bias-sign", score(w, -b, x))
    yield Mistake("dropped-minus", score(w, b, tuple(map(abs, x))))
    yield Mistake("dropped-minus", score(tuple(map(abs, w)), b, x))
    yield Mistake("bias-per-feature", score(w, b * len(x), x))
    yield Mistake("wrong-pairs", score(w, b, x[::-1]))
    yield Mistake("multiplied-sums", total(w) * total(x) + b)


def _which(given: Given, rule: Rule) -> Problem:
    require(given.points, 'ask=which needs points, as in "points=1,2;0,-1".')
    for number, x in enumerate(given.points, 1):
        require_size(f"Row {number} of points", x, len(given.w), "one for each weight")
    scores = tuple(score(given.w, given.b, x) for x in given.points)
    predictions = tuple(map(rule.predict, scores))
    claims = [
        Claim((x, z), prediction == given.y, "zero-score" if z == 0 else "misjudged-point")
        for x, z, prediction in zip(given.points, scores, predictions)
    ]
    results = {"scores": scores, "predictions": predictions}
    return Problem(results, ("predictions",), {"rule": rule}, claims=claims)


def _feature(given: Given, rule: Rule) -> Problem:
    """The last feature is unknown: the integer at which the class y begins or ends."""
    b, y, weight = given.b, given.y, given.w[-1]
    require_size("x", given.x, len(given.w) - 1, "since ask=feature finds the last feature")
    require(weight != 0, "w: the last weight is 0, so the last feature cannot change the class.")
    way = 1 if (weight > 0) == (y == 1) else -1  # 1 if the class holds the large values
    known = score(given.w[:-1], b, given.x)

    def edge(rest: Rational, slope: Rational = weight, by: Rule = rule) -> Rational:
        return way * steps_to_class(by, y, rest, way * slope)

    k, crossing = edge(known), -known / weight
    return Problem(
        {"feature": k},
        ("feature",),
        values={
            "rule": rule,
            "known": known,
            "least": way == 1,
            "crossing": crossing,
            "edges": [(at, known + weight * at) for at in (k, k - way)],
        },
        mistakes=[
            Mistake("zero-score", edge(known, by=other_zero(rule, y))),
            *([Mistake("rounded-wrong-way", k - way)] if crossing.q > 1 else []),
            Mistake("forgot-bias", edge(known - b)),
            Mistake("bias-sign", edge(known - 2 * b)),
            Mistake("kept-sign", edge(-known)),
            Mistake("forgot-to-divide", edge(known, weight / abs(weight))),
            Mistake("other-features", edge(b)),
        ],
    )
