import numpy as np
import pytest
from support import drawn, floats, posed

from gatequiz.errors import BadInput

FAMILY = "pca/variance"


def measured(given):
    """Each quantity, measured on points that have the given covariance matrix."""
    covariance = np.array(given.covariance or np.diag(given.eigenvalues))
    root = np.linalg.cholesky(covariance).T * len(covariance) ** 0.5
    points = np.r_[root, -root]
    axes = np.linalg.svd(points)[2]
    variances = (points @ axes.T).var(axis=0)
    shares, kept = variances.cumsum() / points.var(axis=0).sum(), axes[: given.k]
    return {
        "share": shares[given.k - 1],
        "components": 1 + np.sum(shares < (given.target or 0) - 1e-9),
        "projected": np.mean((points @ kept[-1]) ** 2),
        "error": np.sum((points - points @ kept.T @ kept) ** 2) / len(points),
        "trace": points.var(axis=0).sum(),
        "best": variances[0],
        "scaled": (2 * points @ axes[-1]).var(),
    }


def test_keys_and_claims_match_numpy():
    for given, problem in drawn(FAMILY, 270):
        expected = measured(given)
        assert floats(problem.answer) == pytest.approx(expected[problem.asks[0]])
        for claim in problem.claims:
            assert claim.right == np.isclose(float(claim.value.value), expected[claim.value.name])


def test_gate_2025_q60():
    assert posed(FAMILY, "eigenvalues=100,1,1/100,1/10000 ask=projected").answer == 100


def test_equal_eigenvalues_are_solved_with_a_note():
    problem = posed(FAMILY, "eigenvalues=2,2 target=0.5 ask=components")
    assert problem.answer == 1 and problem.values["tied"]


def test_a_sum_of_squared_roots_that_equals_the_trace_is_not_called_false():
    for claim in posed(FAMILY, "covariance=1,1/3;1/3,1/3 target=0.9 ask=claims").claims:
        if claim.value.name == "trace":
            assert claim.right == np.isclose(float(claim.value.value), 4 / 3)


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("k=1", "eigenvalues or covariance"),
        ("eigenvalues=1,-1", "negative"),
        ("eigenvalues=0,0", "all 0"),
        ("eigenvalues=2,1 k=3", "k must"),
        ("eigenvalues=2,1 target=90", "target"),
        ("covariance=1,2;2,1", "negative eigenvalue"),
    ],
)
def test_bad_values_are_named(typed, named):
    with pytest.raises(BadInput, match=named):
        posed(FAMILY, typed)
