import numpy as np
import pytest
from neurons import scores
from scipy.optimize import linprog
from support import drawn, posed

from gatequiz.errors import BadInput
from gatequiz.generation.solve import solve

FAMILY = "perceptron/margin"


def distances(w, b, points):
    """The length of the shortest move that brings each score to 0."""
    moves = np.linalg.lstsq([w], [-scores(w, b, points)], rcond=None)[0]
    return np.linalg.norm(moves, axis=0)


def verdict(given, kind, i, said):
    each = distances(given.w, given.b, given.points)
    if kind == "doubling":
        doubled = distances(2 * np.array(given.w), 2 * given.b, given.points)
        return np.isclose(min(doubled), min(each) * (2 if said else 1))
    if kind == "shift":
        return min(distances(given.w, given.b + (0.01 if said else -0.01), given.points)) > min(
            each
        )
    if kind == "nearest":
        return np.isclose(each[i], min(each))
    return np.isclose(float(said), min(each) if kind == "margin" else each[i])


def test_keys_match_the_oracle():
    for given, problem in drawn(FAMILY, 240):
        expected = min(distances(given.w, given.b, given.points or [given.x]))
        if given.ask == "widest":
            # Over the bias and the margin t: every signed score is at least t times the norm.
            signs = np.where(np.array(given.labels) == 1, 1, -1)
            left = np.column_stack([-signs, np.full(len(signs), np.linalg.norm(given.w))])
            right = signs * scores(given.w, 0, given.points)
            expected = -linprog([0, -1], left, right, bounds=(None, None)).fun
        assert float(problem.answer) == pytest.approx(expected)
        for claim in problem.claims:
            assert claim.right == verdict(given, *claim.value[:3])


def test_a_point_on_the_boundary_leaves_no_margin():
    solved = solve(FAMILY, ["w=1,1", "b=0", "points=1,-1;-1,1", "labels=1,-1", "ask=margin"])
    assert solved.results == {"margin": "0"}
    assert "separates" not in solved.stem


@pytest.mark.parametrize(("labels", "x1", "said"), [("1,1", 2, False), ("1,-1", -2, True)])
def test_the_stem_speaks_of_two_classes_only_when_there_are_two(labels, x1, said):
    typed = ["w=1,0", "b=0", f"points=1,0;{x1},1", f"labels={labels}", "ask=margin"]
    assert ("two classes" in solve(FAMILY, typed).stem) == said


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("w=0,0 b=1 x=1,1", "all zeros"),
        ("w=1,1 b=1", "point x"),
        ("w=1,1 b=1 x=1", "x has 1"),
        ("w=1,1 b=1 ask=margin", "points and labels"),
        ("w=1,1 b=0 points='1,1;2,2' labels=1,-1 ask=margin", "Row 2 of points"),
        ("w=1,1 b=0 points='1,1;2,2' labels=1,1 ask=widest", "both classes"),
    ],
)
def test_bad_values_are_named(typed, named):
    with pytest.raises(BadInput, match=named):
        posed(FAMILY, typed)
