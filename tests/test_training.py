"""The training loop against scikit-learn, on grids small enough to repeat and line up points."""

import numpy as np
import pytest
import sklearn
from sklearn.linear_model import Perceptron
from support import floats
from sympy import Rational, S

from gatequiz.errors import BadInput
from gatequiz.maths.perceptron import rule_named
from gatequiz.maths.training import Training, can_halt, nth_update, train, visits
from gatequiz.maths.vectors import vector


def tables(count, rule):
    random = np.random.default_rng(0)
    for number in range(count):
        rows, size = random.integers(2, 9), random.integers(1, 4)
        halves = random.integers(-3, 4, (rows, size))
        if number % 3 == 0:
            halves = np.outer(halves[:, 0], halves[0]) + halves[1]  # all on one line
        if number % 4 == 0:
            halves[-1] = halves[0]
        labels = random.permutation([1, -1, *random.choice((1, -1), rows - 2)])
        points = tuple(tuple(Rational(int(a), 2) for a in x) for x in halves)
        start = vector(random.integers(-2, 3, size).tolist())
        eta, bias = Rational(int(random.integers(1, 9)), 4), number % 5 > 0
        yield Training(points, vector(labels.tolist()), start, S.Zero, eta, rule, bias)


def test_weights_match_scikit_learn():
    outcomes = set()
    for number, training in enumerate(tables(2000, rule_named("label", "mistake"))):
        epochs = 1 + number % 12
        model = Perceptron(
            eta0=float(training.eta),
            fit_intercept=training.bias,
            max_iter=epochs,
            shuffle=False,
            tol=None,
        )
        with sklearn.config_context(assume_finite=True, skip_parameter_validation=True):
            model.fit(floats(training.points), floats(training.labels), [floats(training.w)])
        run = train(training, epochs)
        assert floats((run.w, run.b)) == [list(model.coef_[0]), model.intercept_[0]]
        outcomes.add(run.halted)
    assert outcomes == {True, False}


def test_a_shortened_trace_agrees_with_the_full_one():
    for training in tables(60, rule_named("error")):
        run = train(training, 5)
        updates = [visit for visit in visits(training, run) if visit.step]
        assert updates == [nth_update(training, run, n + 1) for n in range(len(run.updates))]
        assert not updates or (updates[-1].w, updates[-1].b) == (run.w, run.b)


@pytest.mark.parametrize("zero", ["negative", "positive", "mistake"])
def test_no_run_that_halts_is_said_to_be_endless(zero):
    met = {(train(t, 60).halted, can_halt(t)) for t in tables(300, rule_named("label", zero))}
    assert (True, False) not in met and {(True, True), (False, False)} <= met


def test_a_huge_common_denominator_is_refused():
    points = tuple((Rational(1, 10**11 + i),) for i in range(20))
    with pytest.raises(BadInput, match="points"):
        train(Training(points, (S.One,) * 20, (S.Zero,), S.Zero, S.One, rule_named("error")))
