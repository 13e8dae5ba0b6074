from itertools import product
from random import Random

import numpy as np
import pytest
from scipy.optimize import linprog
from scipy.sparse import block_diag
from sympy import Rational

from gatequiz.errors import BadInput
from gatequiz.maths.separability import nearest, overlap, separate
from gatequiz.maths.vectors import vector


def small_sets(count):
    """Small grids repeat points, and every third set lies on one line."""
    random = Random("separability")
    for number in range(count):
        features, span = random.randint(1, 4), random.randint(1, 4)
        rows = [
            [random.randint(-span, span) for _ in range(features)]
            for _ in range(random.randint(1, 9))
        ]
        if number % 3 == 0:
            rows = [[a + row[0] * b for a, b in zip(rows[0], rows[-1])] for row in rows]
        unit = random.choice((1, 1, 2, 10))
        points = tuple(tuple(Rational(x, unit) for x in row) for row in rows)
        yield points, [random.random() < 0.5 for _ in rows]


def scipy_verdicts(sets, bias):
    """One linear programme for all the sets: each one's least shortfall from yz ≥ 1 is 0 or 1."""
    blocks = []
    for points, positive in sets:
        rows = np.array([[*map(float, point), bias] for point in points])
        blocks.append(np.c_[rows * np.where(positive, 1, -1)[:, None], np.ones(len(rows))])
    shortfall = np.concatenate([np.eye(block.shape[1])[-1] for block in blocks])
    left = block_diag(blocks)
    bounds = [(0 if counted else None, None) for counted in shortfall]
    found = linprog(shortfall, -left, -np.ones(left.shape[0]), bounds=bounds)
    return list(found.x[shortfall == 1] < 0.5)


def check_line(points, positive, w, b):
    assert any(w) and all(number.q == 1 for number in (*w, b))
    for point, side in zip(points, positive):
        assert (np.dot(w, point) + b) * (1 if side else -1) > 0


def check_ends(points, positive, found):
    assert min(found.weights) >= 0
    for side, end in ((True, found.positive), (False, found.negative)):
        weights = [weight * int(mine == side) for weight, mine in zip(found.weights, positive)]
        assert sum(weights) == 1
        assert tuple(np.dot(weights, points)) == end


@pytest.mark.parametrize("bias", [True, False])
def test_verdicts_match_scipy_and_lines_separate(bias):
    sets = list(small_sets(2000))
    verdicts = scipy_verdicts(sets, bias)
    assert 500 < sum(verdicts) < 1500
    for (points, positive), separable in zip(sets, verdicts):
        line = separate(points, positive, bias)
        assert (line is not None) == separable
        if line:
            check_line(points, positive, *line)
            assert bias or line[1] == 0


def test_a_shared_point_proves_that_there_is_no_line():
    for points, positive in small_sets(600):
        shared = overlap(points, positive)
        assert (shared is None) != (separate(points, positive) is None)
        if shared:
            check_ends(points, positive, shared)
            assert shared.positive == shared.negative
            assert sum(map(bool, shared.weights)) <= len(points[0]) + 2


def test_no_point_reaches_into_the_gap():
    for points, positive in small_sets(600):
        if len(set(positive)) == 2:
            found = nearest(points, positive)
            check_ends(points, positive, found)
            for point, side in zip(points, positive):
                outwards = np.subtract(point, found.positive if side else found.negative)
                assert np.dot(outwards, found.gap) * (1 if side else -1) >= 0


@pytest.mark.parametrize(("inputs", "separable"), [(2, 14), (3, 104)])
def test_boolean_functions(inputs, separable):
    corners = tuple(map(vector, product((0, 1), repeat=inputs)))
    tables = product((False, True), repeat=len(corners))
    assert sum(separate(corners, table) is not None for table in tables) == separable


@pytest.mark.parametrize(("count", "features"), [(100, 4), (200, 20)])
def test_large_sets(count, features):
    rows = np.random.default_rng(0).integers(-999, 1000, (count, features))
    points = tuple(tuple(Rational(int(x), 100) for x in row) for row in rows)
    positive = [bool(row.sum() > 0) for row in rows]
    check_line(points, positive, *separate(points, positive))
    assert separate(points, [i % 2 == 0 for i in range(count)]) is None


def test_numbers_that_would_take_too_long_are_refused():
    points = tuple((Rational(1, 10**11 + i), Rational(i)) for i in range(100))
    with pytest.raises(BadInput, match="points"):
        separate(points, [i < 50 for i in range(100)])
