"""A labelled table and training on it: its plot, a checked run, its trace, and its slips."""

from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from sympy import S

from gatequiz.dice import Dice
from gatequiz.errors import require
from gatequiz.families.common import class_plot, point_names, require_labelled, require_size
from gatequiz.families.perceptron.steps import other_textbook
from gatequiz.figures import Line, Plot
from gatequiz.maths.perceptron import Rule, score
from gatequiz.maths.training import (
    MAX_UPDATES,
    Run,
    Training,
    Visit,
    can_halt,
    nth_update,
    other_zero,
    train,
    visits,
)
from gatequiz.maths.vectors import Matrix, Vector

FULL_TRACE = 32  # visits; a longer run shows its updates alone
FIRST_UPDATES, LAST_UPDATES = 10, 5
SLIP_PASSES = 5


class Trace(NamedTuple):
    """For templates/shared/training.md.j2. One of `visits` and `updates` is empty."""

    training: Training
    run: Run
    visits: list[Visit]
    updates: list[tuple[int, Visit]]  # by number
    left_out: int


def draw_table(dice: Dice, rule: Rule, count: int, size: int = 2) -> tuple[Matrix, Vector]:
    """Small points with both labels among them."""
    sides = dice.shuffled([True, False, *(dice.chance(0.5) for _ in range(count - 2))])
    return dice.points(count, size, -3, 3), tuple(map(rule.label, sides))


def plot(
    points: Matrix,
    labels: Vector,
    rule: Rule,
    lines: Sequence[Line] = (),
    ringed: Container[Vector] = (),
) -> Plot | None:
    legend = ("y = 1", "y = 0") if rule.name == "step" else ("y = +1", "y = −1")
    names = point_names(len(points)) if len(points) <= 8 else ()  # more would crowd each other
    return class_plot(points, labels, lines, names, ringed, legend)


def checked_run(training: Training, epochs: int | None = None) -> Run | None:
    """None if there is no limit on the passes and the run would never end."""
    require_labelled(training.points, training.labels)
    require_size("w", training.w, len(training.points[0]), "one for each feature")
    training.rule.require_labels("labels", training.labels)
    require(training.eta > 0, "eta must be positive.")
    require(epochs is None or epochs > 0, "epochs must be at least 1.")
    run = train(training, epochs)
    too_long = len(run.updates) > MAX_UPDATES
    if run.repeats is not None or (too_long and epochs is None and not can_halt(training)):
        return None
    separable = epochs is None and training.bias
    require(
        not too_long,
        ("The points can be separated, but training" if separable else "Training on these points")
        + f" would pass the limit of {MAX_UPDATES:,} updates: pass {run.passes} still makes "
        f"mistakes. For the run up to there, use perceptron/train with epochs={run.passes - 1}.",
    )
    return run


def is_short(training: Training, run: Run) -> bool:
    return run.passes * len(training.points) <= FULL_TRACE


def trace(training: Training, run: Run) -> Trace:
    if is_short(training, run):
        return Trace(training, run, list(visits(training, run)), [], 0)
    numbers = list(range(1, len(run.updates) + 1))
    if len(numbers) > FIRST_UPDATES + LAST_UPDATES + 1:
        del numbers[FIRST_UPDATES:-LAST_UPDATES]
    shown = [(number, nth_update(training, run, number)) for number in numbers]
    return Trace(training, run, [], shown, len(run.updates) - len(shown))


def slips(training: Training, run: Run, epochs: int | None) -> Iterator[tuple[str, Run]]:
    if not run.updates or not is_short(training, run):
        return
    eta, rule = training.eta, training.rule
    everyone = list(range(len(training.points)))
    factor_slip, times = other_textbook(rule)
    variants = [
        ("zero-score", training._replace(rule=other_zero(rule))),
        (
            "forgot-bias" if training.bias else "added-bias",
            training._replace(bias=not training.bias),
        ),
        (factor_slip, training._replace(eta=times * eta)),
        ("forgot-eta", training._replace(eta=S.One)),
        ("reversed-order", training.reordered(everyone[::-1])),
    ]
    for tag, variant in variants:
        wrong = train(variant, epochs or SLIP_PASSES)
        if epochs or wrong.halted:
            yield tag, wrong
    if run.updates[-1][0] > 1:
        yield "one-pass", train(training, 1)
    if epochs and not run.halted:
        yield "extra-pass", train(training, epochs + 1)
    yield "first-update-only", _updated_on(training, run, [run.updates[0][1]])
    yield "missed-last-update", _updated_on(training, run, [i for _, i in run.updates[:-1]])
    yield "updated-everywhere", _updated_on(training, run, everyone * (run.passes if epochs else 1))
    if epochs == 1:
        scores = (score(training.w, training.b, x) for x in training.points)
        stale = [i for i, z in enumerate(scores) if rule.predict(z) != training.labels[i]]
        yield "stale-weights", _updated_on(training, run, stale)
    flipped = training._replace(eta=-eta)
    yield "flipped-sign", _updated_on(flipped, run, [i for _, i in run.updates])


def _updated_on(training: Training, run: Run, points: list[int]) -> Run:
    w, b = training.w, training.b
    for index in points:
        w, b = training.move(w, b, index)
    return run._replace(w=w, b=b, updates=[(1, index) for index in points])
