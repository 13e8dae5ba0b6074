import numpy as np
import pytest
from neurons import fires, scores
from support import drawn, floats, posed

from gatequiz.errors import BadInput

FAMILY = "perceptron/compare"


def measures(given, row):
    z = scores(row[:-1], row[-1], given.points)
    wrong = fires(given.rule, z) != (np.array(given.labels) == 1)
    return wrong.sum(), abs(z[wrong]).sum()


def test_keys_match_the_oracle():
    disagreed = set()
    for given, problem in drawn(FAMILY, 225):
        counts, errors = zip(*(measures(given, row) for row in given.classifiers))
        if given.ask == "error":
            assert float(problem.answer) == min(errors)
        elif given.ask == "better":
            assert problem.answer == (np.argmin(counts) + 1, np.argmin(errors) + 1)
            disagreed.add(problem.answer[0] != problem.answer[1])
        for claim in problem.claims:
            kind, i, said, _ = claim.value
            doubled = measures(given, 2 * np.array(given.classifiers[i]))[1]
            holds = {
                "fewer": counts[i] < counts[1 - i],
                "smaller": errors[i] < errors[1 - i],
                "error": floats(said) == errors[i],
                "doubling": doubled == errors[i] * (2 if said else 1),
            }
            assert claim.right == holds[kind]
    assert disagreed == {True, False}


def test_a_mistake_on_the_boundary_adds_no_error():
    results = posed(FAMILY, "points=1,1 labels=1 classifiers=1,-1,0").results
    assert (results["mistakes"], results["errors"]) == ((1,), (0,))


def test_a_zero_score_can_be_a_mistake_for_either_label():
    typed = "points=1;1 labels=1,-1 classifiers=1,-1 rule=label zero=mistake"
    assert posed(FAMILY, typed).results["mistakes"] == (2,)


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("points=1,1 labels=1 classifiers=1,1", "Row 1 of classifiers"),
        ("points=1,1 labels=0 classifiers=1,1,1", "not 0"),
        ("points=1,1 labels=1 classifiers=1,1,1 ask=better", "two rows"),
        ("points=1,1 labels=1 classifiers='1,1,1;1,1,2' ask=better", "tie"),
    ],
)
def test_bad_values_are_named(typed, named):
    with pytest.raises(BadInput, match=named):
        posed(FAMILY, typed)
