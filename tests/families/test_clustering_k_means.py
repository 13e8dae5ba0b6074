import numpy as np
import pytest
from scipy.cluster.vq import kmeans2, vq
from support import drawn, floats, posed

from gatequiz.errors import BadInput
from gatequiz.generation.solve import solve

FAMILY = "clustering/k-means"


def test_keys_and_claims_match_scipy():
    for given, problem in drawn(FAMILY, 204):
        assert not problem.values["tied"]
        points, rounds = np.array(given.points), 20 if given.ask == "final" else 1
        centres, labels = kmeans2(points, np.array(given.centres), rounds, minit="matrix")
        if given.ask == "cost":
            assert float(problem.answer) == pytest.approx(((points - centres[labels]) ** 2).sum())
        elif given.ask != "claims":
            assert np.allclose(floats(problem.answer), centres[given.index - 1])
        settled = (vq(points, centres)[0] == labels).all()
        for claim in problem.claims:
            kind, about, _ = claim.value
            if kind == "goes":
                assert claim.right == (labels[about[0]] == about[1])
            elif kind == "moves":
                assert claim.right == np.allclose(centres[about[0]], floats(about[1]))
            else:
                assert claim.right == (settled == (kind == "settled"))


def test_one_row_is_points_on_a_line():
    problem = posed(FAMILY, "points=2,3,4,10,11,12,20,25,30 centres=2,5 ask=final")
    assert problem.results["centres"] == ((7,), (25,))


@pytest.mark.parametrize(
    ("typed", "name", "answer"),
    [
        ("points=2,3,4,10,11,12,20,25,30 centres=2,4 ask=final", "centre", "7"),
        ("points=0,1,2 centres=0,2", "cost", "1/2"),
        ("points=0,1,2,9,11 centres=0,2,9 ask=centre index=3", "centre", "10"),
    ],
)
def test_a_tie_that_cannot_change_the_answer_is_solved(typed, name, answer):
    solved = solve(FAMILY, typed.split())
    assert solved.results[name] == answer
    assert "Every other way of breaking the ties" in solved.solution


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("points=0,1,3 centres=0,2", "point 2 .* centres 1 and 2"),
        ("points=0,1,2 centres=0,2 ask=final", "depends on how ties are broken"),
        ("points=0,1,2 centres=0,9", "centre 2 is left with no points"),
        ("points=0,1;2,3 centres=0;2", "centres has 1"),
        ("points=0,1;2 centres=0,1;2,2", "Row 2 of points"),
        ("points=1/9999991,1/9999973 centres=0,1", "denominators"),
        ("points=0,1,5 centres=0,5 index=3", "index"),
    ],
)
def test_bad_values_are_named(typed, named):
    with pytest.raises(BadInput, match=named):
        posed(FAMILY, typed)
