from itertools import cycle

import numpy as np
import pytest
from support import drawn, floats, forms_of, posed
from svm_oracle import separable

from gatequiz.errors import BadInput

FAMILY = "perceptron/separable"
XOR = "points='0,0;1,1;0,1;1,0' labels=-1,-1,1,1"


def data_sets(given):
    if given.ask == "remove":
        rows = range(len(given.points))
        return [(np.delete(given.points, i, 0), np.delete(given.labels, i)) for i in rows]
    ends = np.cumsum(given.sizes)[:-1]
    return list(zip(np.split(np.array(given.points), ends), np.split(np.array(given.labels), ends)))


def test_keys_match_the_oracle():
    for given, problem in drawn(FAMILY, 112):
        if given.ask == "remove":
            assert not separable(given.points, given.labels)
        for claim, (points, labels) in zip(problem.claims, data_sets(given), strict=True):
            assert floats(claim.value.data.points) == points.tolist()
            assert claim.right == separable(points, labels)
            if claim.figure:
                shown = [(floats(p.at), p.mark == "circle") for p in claim.figure.points]
                assert shown == list(zip(points.tolist(), labels == 1))


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        (XOR, False),
        ("points='1,1;0,1;2,1;1,0;1,2' labels=1,-1,-1,-1,-1", False),
        ("points='0,0;1,1;0,1;1,0' labels=-1,1,-1,-1", True),
        ("points='0,0;1,0;0,2;1,2' labels=1,1,-1,-1", True),
    ],
)
def test_the_shapes_of_gate_2024(typed, expected):
    assert posed(FAMILY, typed).results["separable"] is expected


def test_no_single_feature_splits_an_option_above_easy():
    for form, (given, _) in zip(cycle(forms_of(FAMILY)), drawn(FAMILY, 64)):
        if form.ask == "remove" or form.difficulty == "easy":
            continue
        for points, labels in data_sets(given):
            for column in points.T:
                assert not separable(column[:, None], labels)


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("points='0,0;1' labels=1,-1", "Row 2 of points"),
        ("points='0,0;1,1' labels=1", "labels has 1"),
        ("points='0,0;1,1' labels=1,2", "labels must be"),
        (f"{XOR} sizes=1,2", "add up to 4"),
        ("points='0,0;1,1' labels=1,-1 ask=remove", "separable already"),
    ],
)
def test_bad_values_are_named(typed, named):
    with pytest.raises(BadInput, match=named):
        posed(FAMILY, typed)
