import time

import numpy as np
import pytest
from support import drawn, floats, posed
from svm_oracle import CLOSE, agreements, fitted, on_edges
from sympy import sqrt

from gatequiz.errors import BadInput
from gatequiz.generation.solve import solve

FAMILY = "svm/hard-margin"
CORNER = "points='2,0;0,2;2,2;0,0' labels=1,1,1,-1"


def close(ours, theirs):
    return np.allclose(np.hstack(floats(ours)), np.hstack(theirs), atol=CLOSE)


def multipliers(given, w):
    """From w = Σαyx and Σαy = 0, over the points on the edges; the others have none."""
    on = on_edges(given.points, given.labels)
    columns = np.column_stack([given.points, np.ones(len(given.points))]).T * given.labels
    alphas = np.zeros(len(given.points))
    alphas[on] = np.linalg.lstsq(columns[:, on], [*w, 0], rcond=None)[0]
    return alphas


def verdict(given, w, b, name, said):
    points = np.array(given.points)
    if name == "weights":
        return close(said, [w, b])
    if name == "boundary":
        line = np.array([*floats(said[0]), -float(said[1])])
        return np.linalg.matrix_rank([line, [*w, b]], tol=CLOSE) == 1
    if name == "stretch":
        factor = {"halves": 0.5, "doubles": 2}[said]
        return close([fitted(2 * points, given.labels)[0]], [factor * w])
    if name == "shift":
        moved = fitted(points + np.eye(len(w))[0], given.labels)[0]
        return close([moved], [w]) == (said == "keeps")
    truths = {
        "margin": 2 / np.linalg.norm(w),
        "count": len(on_edges(points, given.labels)),
        "multipliers": multipliers(given, w).sum(),
    }
    return close([said], [truths[name]])


def test_keys_match_the_oracle():
    for given, problem in drawn(FAMILY, 300):
        w, b = fitted(given.points, given.labels)
        results = problem.results
        assert close([results["w"], results["b"]], [w, b])
        assert close([results["margin"]], [2 / np.linalg.norm(w)])
        if given.ask == "score":
            assert close([problem.answer], [w @ given.x + b])
        if given.ask == "multiplier":
            assert close([problem.answer], [multipliers(given, w)[given.index - 1]])
        for claim in problem.claims:
            assert claim.right == verdict(given, w, b, *claim.value[:2])


def test_the_data_of_gate_2025():
    results = posed(FAMILY, CORNER).results
    assert (results["w"], results["b"]) == ((1, 1), -1)
    assert (results["count"], results["margin"]) == (3, sqrt(2))


def test_a_hundred_points_are_solved_in_time():
    points = np.random.default_rng(0).normal(size=(100, 4)).round(3)
    labels = np.sign(points @ [1, -2, 0.5, 1] + 0.3).astype(int)
    typed = ["points=" + ";".join(",".join(map(str, x)) for x in points)]
    start = time.process_time()
    solved = solve(FAMILY, [*typed, "labels=" + ",".join(map(str, labels))])
    assert time.process_time() - start < 5
    results = posed(FAMILY, f"'{typed[0]}' labels={','.join(map(str, labels))}").results
    w, b = np.array(floats(results["w"])), float(results["b"])
    assert w == pytest.approx(fitted(points, labels)[0], rel=0.01)
    assert min(agreements(points, labels, w, b)) == pytest.approx(1)
    assert max(map(len, solved.solution.splitlines())) < 300


@pytest.mark.parametrize("points", ["0,0;1,1;0,1;1,0", "0,0;1,1;0,0;2,0", "0;3;1;5"])
def test_data_with_no_hard_margin_is_explained(points):
    solved = solve(FAMILY, [f"points={points}", "labels=1,1,-1,-1"])
    assert solved.results["separable"] is False
    assert "No hard margin exists" in solved.solution


def test_the_label_0_is_the_negative_class():
    assert posed(FAMILY, "points='3;1' labels=1,0").answer == ((1,), -2)


@pytest.mark.parametrize(("index", "alpha"), [(4, 2), (5, 0)])
def test_a_multiplier_that_a_tie_cannot_change_is_found(index, alpha):
    typed = f"points=-1,1;0,1;1,1;0,0;0,-3 labels=1,1,1,-1,-1 ask=multiplier index={index}"
    assert posed(FAMILY, typed).answer == alpha
    assert "but this one is" in solve(FAMILY, typed.split()).solution


def test_the_working_ends_at_two_places():
    solved = solve(FAMILY, ["points=3;0", "labels=1,-1", "ask=score", "x=4"])
    assert r"\frac{5}{3} \approx 1.67" in solved.solution


def test_a_rational_margin_allows_no_rounding():
    assert not posed(FAMILY, "points='3;0' labels=1,-1 ask=margin").near


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("points='1,1;2,2' labels=1,1", "only one class"),
        ("points='1,1;2,2' labels=1,2", "labels must be"),
        ("points='1,1;2' labels=1,-1", "Row 2 of points"),
        (f"{CORNER} ask=score", "needs the point x"),
        (f"{CORNER} ask=score x=1", "x has 1"),
        (f"{CORNER} x=1,1", "ask=score"),
        (f"{CORNER} ask=multiplier index=5", "from 1 to 4"),
        ("points='0,1;1,1;0,0;1,0' labels=1,1,-1,-1 ask=multiplier index=1", "not be unique"),
    ],
)
def test_bad_values_are_named(typed, named):
    with pytest.raises(BadInput, match=named):
        posed(FAMILY, typed)
