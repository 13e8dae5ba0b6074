"""Two visiting orders, two boundaries: to halt is not to find the widest gap."""

from dataclasses import dataclass
from typing import Any, Literal

from sympy import Expr, Rational, S, sqrt

from gatequiz.dice import Dice
from gatequiz.errors import BadInput, require
from gatequiz.families.common import point_names, require_size
from gatequiz.families.perceptron import runs
from gatequiz.families.quantities import rounded
from gatequiz.figures import Line
from gatequiz.maths.perceptron import Rule, RuleName, Zero, rule_named, score
from gatequiz.maths.training import Run, Training, train
from gatequiz.maths.vectors import Matrix, Vector, scale, squared_norm
from gatequiz.problem import Claim, Mistake, Problem, Settings


@dataclass(frozen=True)
class Given:
    points: Matrix
    labels: Vector
    order: tuple[int, ...] = ()
    eta: Rational = S.One
    rule: RuleName = "error"
    zero: Zero | None = None
    ask: Literal["weights", "margin", "disputed", "claims"] = "weights"
    inputs: Matrix = ()


def draw(dice: Dice, settings: Settings) -> Given | None:
    rule, hard = rule_named(settings.rule), settings.difficulty == "hard"
    # Three passes over four points leave no time for a margin as well.
    count = 4 if settings.difficulty == "medium" or (hard and settings.ask == "weights") else 3
    points, labels = runs.draw_table(dice, rule, count)
    training = Training(points, labels, (S.Zero, S.Zero), S.Zero, S.One, rule)
    first = train(training, 4)
    if not first.halted:
        return None
    # The student runs only the second order, so that is the one to keep short.
    for _ in range(4):
        order = dice.shuffled(range(count))
        second = train(training.reordered(order), 3 if hard else 2)
        if second.halted and len(second.updates) >= 2 + hard and not _same_line(first, second):
            break
    else:
        return None
    if not _nearest(points, first) or not _nearest(points, second):
        return None
    inputs: Matrix = ()
    if settings.ask == "disputed":
        fresh = [x for x in dice.points(24, 2, -4, 4) if x not in points]
        split = [x for x in fresh if _disagree(rule, first, second, x)]
        agreed = [x for x in fresh if x not in split]
        inputs = (*split[: settings.right], *agreed[: 4 - settings.right])
        if len(inputs) < 4:
            return None
    rows = tuple(i + 1 for i in order)
    return Given(points, labels, rows, S.One, settings.rule, None, settings.ask, inputs)


def pose(given: Given) -> Problem:
    points, labels, ask = given.points, given.labels, given.ask
    rule, count = rule_named(given.rule, given.zero), len(points)
    order = [row - 1 for row in given.order or range(count, 0, -1)]
    require(
        sorted(order) == list(range(count)), f"order must list the rows 1 to {count} once each."
    )
    require(
        not given.inputs or ask == "disputed", "inputs is used only with ask=disputed. Add that."
    )
    training = Training(points, labels, (S.Zero,) * len(points[0]), S.Zero, given.eta, rule)
    first = _to_the_end(training)
    require(len(set(labels)) == 2, "labels must include both classes.")
    second = _to_the_end(training.reordered(order))

    names = point_names(count)
    both = (first, second)
    scores = [[score(run.w, run.b, x) for x in points] for run in both]
    nearest = [min(map(abs, row)) for row in scores]
    squared = [squared_norm(run.w) for run in both]
    margins = [z / sqrt(norm) for z, norm in zip(nearest, squared)]
    lead = nearest[1] ** 2 * squared[0] - nearest[0] ** 2 * squared[1]  # its sign compares margins
    lines = (Line(first.w, first.b, "run 1", dashed=True), Line(second.w, second.b, "run 2"))
    results = {"w": second.w, "b": second.b, "updates": len(second.updates), "margin": margins[1]}
    results |= {"first_w": first.w, "first_b": first.b, "first_margin": margins[0]}
    values = {
        "rule": rule,
        "names": names,
        "visited": [names[i] for i in order],
        "first": first,
        "trace": runs.trace(training.reordered(order), second),
        "gaps": list(zip(scores, nearest, squared, margins)),
        "wider": None if lead == 0 else 2 if lead > 0 else 1,
        "same": _same_line(first, second),
        "plot": runs.plot(points, labels, rule, lines),
    }
    if ask == "disputed":
        return Problem(results, ("w", "b"), values, claims=_disputes(given, rule, first, second))
    if ask == "claims":
        return Problem(results, ("w", "b"), values, claims=_claims(first, second, values))
    if ask == "weights":
        slips = [("same-result", first), *runs.slips(training.reordered(order), second, None)]
        mistakes = [Mistake(tag, (run.w, run.b)) for tag, run in slips]
        return Problem(results, ("w", "b"), values, mistakes)
    mistakes = [Mistake("same-result", margins[0]), *_wrong_margins(points, second, margins[1])]
    length = rounded(sqrt(squared[1]))
    near = [nearest[1] / length] if length else []
    return Problem(results, ("margin",), values, mistakes, places=2, near=near)


def _to_the_end(training: Training) -> Run:
    run = runs.checked_run(training)
    if run is None:
        raise BadInput(
            "points are not linearly separable with these labels, so training never halts in any "
            "order. perceptron/train shows the first passes."
        )
    return run


def _nearest(points: Matrix, run: Run) -> Rational:
    """The least size of a score."""
    return min(abs(score(run.w, run.b, x)) for x in points)


def _same_line(first: Run, second: Run) -> bool:
    u, v = (*first.w, first.b), (*second.w, second.b)
    return scale(max(map(abs, v)), u) == scale(max(map(abs, u)), v)


def _disagree(rule: Rule, first: Run, second: Run, x: Vector) -> bool:
    return rule.predict(score(first.w, first.b, x)) != rule.predict(score(second.w, second.b, x))


def _wrong_margins(points: Matrix, run: Run, margin: Expr) -> list[Mistake]:
    least, squared = _nearest(points, run), squared_norm(run.w)
    farthest = max(abs(score(run.w, run.b, x)) for x in points)
    return [
        Mistake("forgot-to-divide", least),
        Mistake("forgot-root", least / squared),
        Mistake("assumed-unit-score", 1 / sqrt(squared)),
        Mistake("doubled", 2 * margin),
        Mistake("farthest-point", farthest / sqrt(squared)),
        Mistake("summed-weights", least / sum(map(abs, run.w))),
    ]


def _disputes(given: Given, rule: Rule, first: Run, second: Run) -> list[Claim]:
    require(given.inputs, 'ask=disputed needs inputs, as in "inputs=1,2;0,-1".')
    require(rule.zero != "mistake", "ask=disputed needs predictions: zero=negative or positive.")
    claims = []
    for number, x in enumerate(given.inputs, 1):
        require_size(f"Row {number} of inputs", x, len(first.w), "one for each feature")
        scores = [score(run.w, run.b, x) for run in (first, second)]
        right = _disagree(rule, first, second, x)
        # Two zero scores agree, whichever class they are given.
        tag = "zero-score" if scores.count(0) == 1 else "disputed"
        claims.append(Claim((x, scores, right), right, tag))
    return claims


def _claims(first: Run, second: Run, values: dict[str, Any]) -> list[Claim]:
    wider, made = values["wider"], len(second.updates)
    rows = [
        ("wider", 1, wider == 1, "compared-margins"),
        ("wider", 2, wider == 2, "compared-margins"),
        ("same", None, values["same"], "same-result"),
        ("updates", made, True, "lost-track"),
        ("bias", second.b, True, "lost-track"),
        ("correct", None, True, "halting"),
        ("passes", second.passes, True, "lost-track"),
        ("passes", second.passes - 1, False, "forgot-clean-pass"),
    ]
    if wider:  # then the narrower one is not the widest, whatever that is
        rows.append(("widest", None, False, "halting"))
    if len(first.updates) != made:
        rows.append(("updates", len(first.updates), False, "same-result"))
    if first.b != second.b:
        rows.append(("bias", first.b, False, "same-result"))
    ideas = {"widest": {"wider"}, "same": {"wider", "bias"}}
    return [
        Claim((name, value, right), right, tag, ideas=frozenset(ideas.get(name, {name})))
        for name, value, right, tag in rows
    ]
