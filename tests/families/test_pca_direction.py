import numpy as np
import pytest
from support import drawn, floats, posed

from gatequiz.errors import BadInput
from gatequiz.generation.solve import solve

FAMILY = "pca/direction"


def covariance(points):
    return np.cov(np.transpose(points), bias=True)


def parallel(u, v):
    return np.isclose(np.linalg.det([floats(u), v]), 0)


def verdict(claim, matrix):
    values, axes = np.linalg.eigh(matrix)
    if claim.name in ("direction", "second"):
        return parallel(claim.value, axes[:, int(claim.name == "direction")])
    if claim.name == "shift":
        root = (axes * np.sqrt(2 * abs(values))).T
        shifted = np.linalg.eigh(covariance(np.r_[root, -root] + np.array([5, 0])))[1]
        return (claim.value == "same") == parallel(shifted[:, 1], axes[:, 1])
    expected = {
        "variance": values[1],
        "lost": values[0],
        "total": values.sum(),
        "correlation": axes[:, 0] @ matrix @ axes[:, 1],
    }
    return np.isclose(float(claim.value), expected[claim.name])


def test_keys_and_claims_match_numpy():
    for given, problem in drawn(FAMILY, 195):
        matrix = covariance(given.points) if given.points else np.array(given.covariance)
        values, axes = np.linalg.eigh(matrix)
        if given.ask in ("slope", "variance"):
            expected = values[1] if given.ask == "variance" else axes[1, 1] / axes[0, 1]
            assert floats(problem.answer) == pytest.approx(expected)
        else:
            assert any(problem.answer) and parallel(problem.answer, axes[:, 1])
        if given.ask == "direction":
            for _, wrong in problem.mistakes:
                assert wrong == problem.answer or not parallel(wrong, axes[:, 1])
        for claim in problem.claims:
            assert claim.right == verdict(claim.value, matrix)


def test_an_irrational_and_a_vertical_direction():
    assert floats(posed(FAMILY, "covariance=1,1;1,2").answer) == pytest.approx([1, 1.6180339])
    assert posed(FAMILY, "points=1,1;1,5").answer == (0, 1)


def test_equal_eigenvalues_still_give_the_variance():
    solved = solve(FAMILY, ["points=1,0;-1,0;0,1;0,-1", "ask=variance"])
    assert solved.results["variance"] == "1/2" and "any direction" in solved.solution


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("covariance=2,0;0,2", "eigenvalues are equal"),
        ("covariance=2,1;0,2", "symmetric"),
        ("covariance=1,0,0;0,1,0;0,0,2", "2 by 2"),
        ("points=1,2,3;4,5,6", "two features"),
        ("points=1,1;1,5 ask=slope", "vertical"),
    ],
)
def test_bad_values_are_named(typed, named):
    with pytest.raises(BadInput, match=named):
        posed(FAMILY, typed)
