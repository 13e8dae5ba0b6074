import numpy as np
import pytest
from sklearn.metrics import precision_recall_fscore_support
from support import drawn, floats, posed

from gatequiz.errors import BadInput

FAMILY = "evaluation/metrics"


def oracle(confusion):
    true, predicted = np.indices(np.shape(confusion)).reshape(2, -1)
    weights = np.ravel(confusion)
    p, r, f1, _ = precision_recall_fscore_support(true, predicted, sample_weight=weights)
    classes = range(len(confusion))
    rejected = [np.average(predicted[true != c] != c, weights=weights[true != c]) for c in classes]
    accuracy = [np.average(true == predicted, weights=weights)] * len(confusion)
    false = [weights[(true != c) & (predicted == c)].sum() for c in classes]
    return {
        "precision": p,
        "recall": r,
        "f1": f1,
        "specificity": rejected,
        "accuracy": accuracy,
        "false": false,
    }


def test_keys_and_verdicts_match_scikit_learn():
    for given, problem in drawn(FAMILY, 200):
        scores, at = oracle(given.confusion), given.positive - 1
        if given.ask == "all":
            expected = [scores[name][at] for name in ("accuracy", "precision", "recall")]
        elif given.ask == "macro":
            expected = np.mean(scores[given.measure])
        else:
            expected = [] if problem.claims else scores[given.measure][at]
        assert floats(problem.answer) == pytest.approx(expected)
        for claim in problem.claims:
            match claim.value:
                case "greater", (a, i), (b, j), *_:
                    assert claim.right == (scores[a][i] > scores[b][j] + 1e-9)
                case "false", i, stated, _:
                    assert claim.right == (scores["false"][i] == int(stated))
                case _:
                    assert claim.right == np.isclose(scores["accuracy"][0], float(claim.value[1]))


def test_a_class_that_is_never_predicted_has_no_precision():
    results = posed(FAMILY, "confusion=3,0;1,0").results
    assert (floats(results["precision"]), results["recall"]) == ([0.75, None], [1, 0])


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("confusion=1,2", "two classes"),
        ("confusion=1,2;3", "Row 2"),
        ("confusion=1,-2;3,4", "counts"),
        ("confusion=1,2;3,4 ask=rates measure=recall", "another measure"),
        ("confusion=0,0;0,0", "zeros"),
        ("confusion=1,2;3,4 positive=3", "positive"),
        ("confusion=0,2;0,4 ask=measure", "undefined"),
    ],
)
def test_bad_values_are_named(typed, named):
    with pytest.raises(BadInput, match=named):
        posed(FAMILY, typed)
