import numpy as np
import pytest
from scipy.spatial.distance import sqeuclidean
from support import drawn, floats, posed

from gatequiz.errors import BadInput

FAMILY = "discriminant/nearest-mean"


def test_keys_and_verdicts_match_the_distances():
    for given, problem in drawn(FAMILY, 280):
        a, c = np.mean(given.first, axis=0), np.mean(given.second, axis=0)

        def f(x, a=a, c=c):
            return sqeuclidean(x, a) - sqeuclidean(x, c)

        w, b = floats(problem.results["w"]), floats(problem.results["b"])
        assert all(np.isclose(f(x), np.dot(w, x) + b) for x in ((0, 0), (1, 0), (3, 7), (-5, 2)))
        if given.ask == "score":
            assert floats(problem.answer) == pytest.approx(f(given.x))
        if given.ask == "crossing":
            assert f((0, floats(problem.answer))) == pytest.approx(0, abs=1e-9)
        middle, across = (a + c) / 2, (c - a)[::-1] * (1, -1)
        straight = f(middle + across) == f(middle - 5 * across) == 0
        bent = f(a) + f(c) != 2 * f(middle)
        verdicts = {
            "linear": not bent,
            "quadratic": bent,
            "midpoint": f(middle) == 0,
            "parallel": f(middle + c - a) == 0,
            "origin": f((0, 0)) == 0,
            "perpendicular": straight,
        }
        for claim in problem.claims:
            kind, _, *rest = floats(claim.value)
            assert claim.right == ((f(rest[0]) < 0) == (rest[1] == 1) if rest else verdicts[kind])


def test_gate_2025_q55():
    claims = posed(FAMILY, "first=1,2 second=3,-1 ask=statements").claims
    assert [claim.value[0] for claim in claims if claim.tag == "form" and claim.right] == ["linear"]


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("first=1,2 second=1,2", "same mean"),
        ("first=1,2 second=1", "second"),
        ("first=1,2 second=0,0 ask=score", "needs x"),
        ("first=1,2 second=0,2 ask=crossing", "differ"),
    ],
)
def test_bad_values_are_named(typed, named):
    with pytest.raises(BadInput, match=named):
        posed(FAMILY, typed)
