import numpy as np
import pytest
from support import drawn, posed

from gatequiz.errors import BadInput

FAMILY = "perceptron/mistake-bound"


def extended(given):
    """The points and the separator, with the bias as one more feature."""
    points = np.array([[*x, given.bias] for x in given.points])
    return points, np.array([*given.w, given.b])


def bound(points, u):
    return (max(np.linalg.norm(points, axis=1)) * np.linalg.norm(u) / min(abs(points @ u))) ** 2


def test_keys_match_the_oracle():
    for given, problem in drawn(FAMILY, 300):
        if given.ask == "data":
            assert problem.answer == int(bound(*extended(given)) + 1e-9)
            continue
        radius = np.hypot(given.radius, int(given.bias))
        if given.ask == "margin":
            assert (radius / float(problem.answer)) ** 2 == pytest.approx(given.updates)
            continue
        points, u, k = np.array([[radius, 0], [given.gamma, 0]]), [1, 0], given.factor
        before = bound(points, u)
        assert problem.results["updates"] == int(before + 1e-9)
        after = {
            "scaled-data": bound(k * points, u),
            "smaller-margin": bound(points / [[1], [k]], u),
            "smaller-rate": before,
            "more-features": bound(np.pad(points, ((0, 0), (0, 2))), [*u, 0, 0]),
            "repeated-data": bound(np.tile(points, (int(k), 1)), u),
        }
        for claim in problem.claims:
            kind, said, _ = claim.value
            if kind == "run-length":
                assert claim.right == (said == (given.updates > before))
            else:
                assert claim.right == np.isclose(after[kind], said * before)


def test_a_real_run_keeps_within_the_bound():
    for given, problem in drawn(FAMILY, 100):
        if given.ask == "data":
            signed = extended(given)[0] * np.where(np.array(given.labels) == 1, 1, -1)[:, None]
            w, updates = np.zeros(3), 0
            while len(wrong := signed[signed @ w <= 0]):
                w, updates = w + wrong[0], updates + 1
            assert updates <= problem.answer


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("gamma=1", "radius"),
        ("radius=2 gamma=0", "gamma"),
        ("radius=2 gamma=3", "gamma is more"),
        ("radius=2 ask=margin", "updates"),
        ("radius=2 gamma=1 bias=yes ask=claims", "bias=no"),
        ("ask=data points=1,1 labels=1", "needs w"),
        ("ask=data points=1,1 labels=1 w=1,1 b=1", "bias=yes"),
        ("ask=data points=1,1 labels=1 w=1,-1", "on the boundary"),
    ],
)
def test_bad_values_are_named(typed, named):
    with pytest.raises(BadInput, match=named):
        posed(FAMILY, typed)
