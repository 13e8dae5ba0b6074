import numpy as np
import pytest
from support import drawn, floats, posed
from svm_oracle import CLOSE, fitted, margin, on_edges, separable

from gatequiz.errors import BadInput

FAMILY = "svm/support-vectors"
NAMES = "PQRSTUVW"
DIAMOND = "points='1,0;0,1;2,2;0,-1;-1,0;-2,-2' labels=1,1,1,-1,-1,-1"


def margin_without(given, index):
    return margin(np.delete(given.points, index, 0), np.delete(given.labels, index))


def verdict(given, support, value):
    if given.ask == "which":
        return value.name in support
    if given.ask == "remove":
        after = margin_without(given, NAMES.index(value.row.name))
        return abs(after - margin(given.points, given.labels)) > CLOSE
    points, labels = [*given.points, floats(value[0])], [*given.labels, float(value[1])]
    assert separable(points, labels)
    before, after = fitted(given.points, given.labels), fitted(points, labels)
    return np.allclose(np.hstack(before), np.hstack(after), atol=CLOSE)


def test_keys_match_the_oracle():
    for given, problem in drawn(FAMILY, 220):
        support = tuple(NAMES[i] for i in on_edges(given.points, given.labels))
        if given.ask == "set":
            assert problem.answer == support
        if given.ask == "count":
            assert problem.answer == len(support)
        if given.ask == "without":
            expected = margin_without(given, given.index - 1)
            assert float(problem.answer) == pytest.approx(expected, abs=CLOSE)
        for claim in problem.claims:
            assert claim.right == verdict(given, support, claim.value)


def test_the_data_of_gate_2024():
    assert set(posed(FAMILY, DIAMOND).results["vectors"]) == {(1, 0), (0, 1), (0, -1), (-1, 0)}


def test_a_support_vector_need_not_be_needed():
    assert posed(FAMILY, f"{DIAMOND} ask=remove").answer == ()


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        (f"{DIAMOND} ask=without", "needs index"),
        (f"{DIAMOND} index=1", "ask=without"),
        (f"{DIAMOND} ask=add", "needs added"),
        (f"{DIAMOND} ask=add added=1,1", "added_labels has 0"),
        (f"{DIAMOND} ask=add added=1 added_labels=1", "row of added"),
        (f"{DIAMOND} ask=add added=1,1 added_labels=2", "added_labels must"),
        ("points='0;1' labels=1,-1 ask=without index=1", "alone in its class"),
        ("points='0;1' labels=1,-1 ask=remove", "more than one point"),
    ],
)
def test_bad_values_are_named(typed, named):
    with pytest.raises(BadInput, match=named):
        posed(FAMILY, typed)
