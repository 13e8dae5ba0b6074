import numpy as np
import pytest
from perceptron_oracle import predict
from sklearn.metrics import confusion_matrix
from support import drawn, floats, posed

from gatequiz.errors import BadInput

FAMILY = "perceptron/misclassified"


def test_keys_match_scikit_learn():
    for given, problem in drawn(FAMILY, 180):
        found = [predict(given.rule, np.dot(given.w, x) + given.b) for x in given.points]
        if given.ask == "which":
            wrong = np.not_equal(found, given.labels)
            assert [claim.right for claim in problem.claims] == list(wrong)
            continue
        (_, false_positives), (false_negatives, _) = confusion_matrix(given.labels, found)
        count = false_positives + false_negatives
        expected = {
            "count": count,
            "kinds": [false_negatives, false_positives],
            "accuracy": 1 - count / len(found),
        }
        assert floats(problem.answer) == pytest.approx(expected[given.ask])


@pytest.mark.parametrize(
    ("zero", "wrong"), [("negative", ("P",)), ("positive", ("Q",)), ("mistake", ("P", "Q"))]
)
def test_points_on_the_boundary(zero, wrong):
    typed = f"w=1,-1 b=0 points=1,1;2,2;3,0 labels=1,-1,1 rule=label zero={zero}"
    assert posed(FAMILY, typed).results["which"] == wrong


def test_a_right_point_is_never_ringed():
    assert posed(FAMILY, "w=1,1 b=0 points=1,1;1,1 labels=1,-1").values["plot"] is None


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("w=1 labels=1", "labels has 1"),
        ("w=1,2 labels=1,1", "w has 2"),
        ("w=1 labels=1,0", "not 0"),
        ("w=1 labels=1,1 shown=plot", "two features"),
    ],
)
def test_bad_values_are_named(typed, named):
    with pytest.raises(BadInput, match=named):
        posed(FAMILY, f"b=0 points=1;2 {typed}")
