"""Passes of training over a small table."""

from dataclasses import dataclass
from typing import Any, Literal

from sympy import Rational, S

from gatequiz.dice import Dice
from gatequiz.errors import require
from gatequiz.families.common import point_names, require_size
from gatequiz.families.perceptron import runs
from gatequiz.families.perceptron.fitting import trial
from gatequiz.figures import Line
from gatequiz.maths.perceptron import RuleName, Zero, rule_named, score
from gatequiz.maths.training import Run, Training, train
from gatequiz.maths.vectors import Matrix, Vector
from gatequiz.problem import Claim, Mistake, Problem, Settings

FIRST_PASSES = 4  # shown of a run that never ends


@dataclass(frozen=True)
class Given:
    points: Matrix
    labels: Vector
    w: Vector = ()
    b: Rational = S.Zero
    eta: Rational = S.One
    epochs: int | None = None
    rule: RuleName = "error"
    zero: Zero | None = None
    bias: bool = True
    ask: Literal["weights", "updates", "score", "claims"] = "weights"
    x: Vector = ()


def draw(dice: Dice, settings: Settings) -> Given | None:
    rule, ask = rule_named(settings.rule), settings.ask
    easy, hard = settings.difficulty == "easy", settings.difficulty == "hard"
    epochs = dice.choice((2, None)) if hard else 1
    count = 3 if easy or epochs is None else 4 if hard else dice.integer(4, 5)
    points, labels = runs.draw_table(dice, rule, count)
    bias, from_zero = dice.chance(0.8), dice.chance(0.5)
    w = (S.Zero, S.Zero) if from_zero else dice.vector(2, -2, 2)
    b = dice.number(-2, 2) if bias and not from_zero else S.Zero
    eta = S.One if easy else dice.choice((S.One, S.One, S.Half, S(2)))
    # Three passes at most, with work to do in the second.
    run = train(Training(points, labels, w, b, eta, rule, bias), epochs or 3)
    fewest = 1 if ask == "updates" else 2
    if len(run.updates) < fewest or not any(run.w) or not all(map(any, points)):
        return None
    if hard and (run.updates[-1][0] != 2 or not (epochs or run.halted)):
        return None
    x = tuple(dice.nonzero(-3, 4) for _ in w) if ask == "score" else ()
    return Given(points, labels, w, b, eta, epochs, settings.rule, None, bias, ask, x)


def pose(given: Given) -> Problem:
    points, labels, ask = given.points, given.labels, given.ask
    rule = rule_named(given.rule, given.zero)
    require(
        given.bias or given.b == 0, "b is given, but bias=no leaves the perceptron without one."
    )
    if given.x or ask == "score":
        require_size("x", given.x, len(points[0]), "since it is scored after training")
    start = given.w or (S.Zero,) * len(points[0])
    training = Training(points, labels, start, given.b, given.eta, rule, given.bias)
    finished = runs.checked_run(training, given.epochs)
    run = finished or _first_passes(training)

    names = point_names(len(points))
    tried = trial(run.w, run.b, points, labels, rule)
    scores, wrong = tried.scores, tried.missed
    results = {**_results(given, run), "passes": run.passes, "converged": run.halted}
    boundary = Line(run.w, run.b, f"after pass {run.passes}; shaded where z > 0", shaded=True)
    values = {
        "rule": rule,
        "names": names,
        "trace": runs.trace(training, run),
        "endless": finished is None,
        "scores": scores,
        "still_wrong": [names[i] for i in wrong],
        "plot": runs.plot(points, labels, rule, (boundary,)),
    }
    asks = (ask,) if ask in ("updates", "score") else ("w", "b") if given.bias else ("w",)
    if finished is None:
        return Problem(results, asks, values)
    slips = [(tag, _results(given, slip)) for tag, slip in runs.slips(training, run, given.epochs)]
    if ask == "claims":
        return Problem(results, asks, values, claims=_claims(given, run, wrong, slips))
    mistakes = [Mistake(tag, Problem(found, asks).answer) for tag, found in slips]
    return Problem(results, asks, values, mistakes)


def _first_passes(training: Training) -> Run:
    """Up to where the weights first repeat, if that is soon."""
    ends = [(training.w, training.b)]
    for passes in range(1, FIRST_PASSES + 1):
        run = train(training, passes)
        if (run.w, run.b) in ends:
            return run._replace(repeats=ends.index((run.w, run.b)))
        ends.append((run.w, run.b))
    return run


def _results(given: Given, run: Run) -> dict[str, Any]:
    results = {"w": run.w, "b": run.b, "updates": len(run.updates)}
    return results | ({"score": score(run.w, run.b, given.x)} if given.x else {})


def _claims(
    given: Given, run: Run, wrong: tuple[int, ...], slips: list[tuple[str, dict[str, Any]]]
) -> list[Claim]:
    results = _results(given, run)
    rows: list[tuple[str, Any, bool, str]] = []
    for name in ("w", "b", "updates") if given.bias else ("w", "updates"):
        rows.append((name, results[name], True, "lost-track"))
        others = [(tag, found[name]) for tag, found in slips if found[name] != results[name]]
        rows += [(name, value, False, tag) for tag, value in others[:1]]
    moved = {index for _, index in run.updates}
    last = range(len(given.points))[-3:]
    rows += [("moves", i, i in moved, "lost-track") for i in last]
    if given.epochs:  # otherwise the stem has said that it ends with no mistake
        rows.append(("separates", None, not wrong, "judged-in-passing"))
        rows += [("wrong", i, i in wrong, "judged-in-passing") for i in last]
    ideas = {"separates": "wrong"}
    return [
        Claim((name, value, right), right, tag, ideas=frozenset({ideas.get(name, name)}))
        for name, value, right, tag in rows
    ]
