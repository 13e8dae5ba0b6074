import numpy as np
import pytest
from scipy.linalg import eigh
from support import drawn, floats, posed

from gatequiz.errors import BadInput

FAMILY = "discriminant/fisher"


def parallel(u, v):
    return np.linalg.norm(u) > 1e-9 and abs(u[0] * v[1] - u[1] * v[0]) < 1e-9


def test_keys_and_verdicts_match_the_generalised_eigenproblem():
    for given, problem in drawn(FAMILY, 340):
        classes = (given.first, given.second)
        d = np.mean(given.first, axis=0) - np.mean(given.second, axis=0)
        within = np.array(
            given.within or sum(np.cov(c, rowvar=False) * (len(c) - 1) for c in classes)
        )
        between = np.outer(d, d)
        if v := given.u:
            assert floats(problem.answer) == pytest.approx((v @ between @ v) / (v @ within @ v))
            continue
        sizes, vectors = eigh(between, within)
        u = vectors[:, -1]
        assert parallel(floats(problem.results["direction"]), u)
        assert floats(problem.results["best"]) == pytest.approx(sizes[-1])
        if given.ask == "direction":
            for _, slip in problem.mistakes:
                assert slip == problem.answer or not parallel(floats(slip), u)
        parts = {"W": within, "I": np.linalg.inv(within), "B": between, "u": u, "d": d}
        for claim in problem.claims:
            sides = [
                np.linalg.multi_dot([np.eye(2), *map(parts.get, word)]) for word in claim.value[:2]
            ]
            assert claim.right == parallel(*sides)


def test_gate_2024_q22():
    claims = posed(FAMILY, "first=3,1 second=1,0 within=3,1;1,2 ask=equation").claims
    holding = {claim.value[:2] for claim in claims if claim.right}
    assert ("IBu", "u") in holding and holding.isdisjoint({("Wu", "u"), ("WBu", "u")})


def test_the_criterion_needs_no_inverse():
    assert floats(posed(FAMILY, "first=0,0;2,0 second=0,1;2,1 ask=criterion u=1,1").answer) == 0.25


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("first=1,2 second=3,4", "singular"),
        ("first=0,0;2,0 second=0,1;2,1 ask=criterion u=0,1", "divides by 0"),
        ("first=1,2 second=3,4 within=1,2;2,1", "positive definite"),
        ("first=1,2 second=3,4 within=1,0", "2 by 2"),
        ("first=1,2 second=1,2 within=1,0;0,1", "same mean"),
        ("first=1,2 second=3,4 within=1,0;0,1 ask=criterion u=0,0", "zero vector"),
    ],
)
def test_bad_values_are_named(typed, named):
    with pytest.raises(BadInput, match=named):
        posed(FAMILY, typed)
