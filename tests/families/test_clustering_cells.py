import numpy as np
import pytest
from scipy.optimize import nnls
from scipy.spatial.distance import cdist
from support import drawn, floats, posed

from gatequiz.errors import BadInput

FAMILY = "clustering/cells"


def lead(x, centres):
    """How much nearer x is to the first centre than to any other."""
    own, *others = cdist([x], centres)[0]
    return min(others) - own


def test_keys_and_claims_match_scipy():
    for given, problem in drawn(FAMILY, 280):
        if given.ask == "boundary":
            w, c = map(np.array, floats(problem.answer))
            for along in (-1, 2):
                x = c * w / (w @ w) + along * np.array([w[1], -w[0]])
                assert lead(x, given.centres) == pytest.approx(0, abs=1e-9)
        elif given.ask == "reach":
            t = float(problem.answer)
            assert lead([t, given.height], given.centres) == pytest.approx(0, abs=1e-9)
            assert lead([t + 0.01, given.height], given.centres) < 0
        for x, claim in zip(given.candidates or (), problem.claims):
            if given.ask == "member":
                assert claim.right == (lead(x, given.centres) > 0)
                continue
            corners = np.c_[given.points, np.ones(len(given.points))]
            assert claim.right == (nnls(corners.T, [*x, 1])[1] < 1e-9)
            if not claim.right:  # the solution's two centres do part it from the given points
                centres = [floats(claim.value.about[1]), x]
                assert all(lead(point, centres) > 0 for point in given.points)


def test_gate_2024_q19():
    problem = posed(FAMILY, "ask=must points=1,1;-1,1 candidates=0,0;0,2;2,0;0,1")
    assert problem.answer == (False, False, False, True)


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("centres=1,1;1,1", "same point twice"),
        ("centres=1,1,1;2,2,2", "two coordinates"),
        ("points=1,1;2,2 ask=must", "needs candidates"),
        ("centres=0,0;2,0 ask=reach", "needs height"),
        ("centres=2,0;0,0 ask=reach height=1", "no greatest"),
        ("centres=0,0;2,0;0,2 ask=reach height=5", "misses"),
        ("centres=0,0;2,0 ask=member candidates=1,5", "on the edge"),
    ],
)
def test_bad_values_are_named(typed, named):
    with pytest.raises(BadInput, match=named):
        posed(FAMILY, typed)
