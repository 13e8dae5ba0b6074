import numpy as np
import pytest
from support import drawn, floats, posed

from gatequiz.errors import BadInput

FAMILY = "regression/ridge"


def ridge(points, y, penalty):
    """Least squares with a row added for each weight, which pulls it towards 0."""
    size = len(points[0])
    return np.linalg.lstsq(np.r_[points, penalty**0.5 * np.eye(size)], np.r_[y, np.zeros(size)])[0]


def squared_error(given, w):
    return np.sum((given.y - np.array(given.points) @ w) ** 2)


def verdict(claim, given):
    points, y, penalty = given.points, given.y, given.penalty
    w, later, far = (ridge(points, y, amount) for amount in (penalty, penalty + 1, 1e8))
    if claim.name == "weight":
        return np.isclose(float(claim.value), w[0])
    if claim.name == "half":
        return np.allclose(ridge(points, y, float(claim.value)), w / 2)
    if claim.name == "ratio":
        return np.allclose(float(claim.value) * ridge(points, y, 0), w)
    twice = ridge(points * 2, y * 2, penalty)
    return {
        "nearer to": abs(later[0]) < abs(w[0]),
        "farther from": abs(later[0]) > abs(w[0]),
        "larger": squared_error(given, later) > squared_error(given, w),
        "smaller": squared_error(given, later) < squared_error(given, w),
        "tends": abs(far[0]) < 1e-5,
        "reaches": far[0] == 0,
        "halving": np.allclose(twice, ridge(points, y, penalty / 2)),
        "doubling": np.allclose(twice, ridge(points, y, penalty * 2)),
    }[claim.value]


def test_keys_and_claims_match_numpy():
    for given, problem in drawn(FAMILY, 220):
        key = floats(problem.answer)
        if given.ask == "loss":
            w = given.w or ridge(given.points, given.y, given.penalty)
            assert key == pytest.approx(squared_error(given, w) + given.penalty * np.dot(w, w))
        elif given.ask == "penalty":
            assert ridge(given.points, given.y, key) == pytest.approx(given.w)
        else:
            assert np.ravel(key) == pytest.approx(ridge(given.points, given.y, given.penalty))
        for claim in problem.claims:
            assert claim.right == verdict(claim.value, given)


def test_the_least_loss_when_no_weights_are_given():
    assert posed(FAMILY, "points=1 y=4 penalty=1 ask=loss").answer == 8


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("points=1;2 y=1,2", "Missing: penalty"),
        ("points=1;2 y=1,2 penalty=-1", "negative"),
        ("points=1,1;2,2 y=1,2 penalty=0", "dependent"),
        ("points=1;2 y=1,2 w=2 ask=penalty", "between 0"),
        ("points=1;2 y=1,2 w=1,1 penalty=1 ask=loss", "w has 2"),
    ],
)
def test_bad_values_are_named(typed, named):
    with pytest.raises(BadInput, match=named):
        posed(FAMILY, typed)
