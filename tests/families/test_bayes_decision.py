from itertools import product

import numpy as np
import pytest
from support import drawn, floats, posed

from gatequiz.errors import BadInput

FAMILY = "bayes/decision"


def test_keys_and_verdicts_match_the_best_of_every_rule():
    for given, problem in drawn(FAMILY, 240):
        joint = np.array(given.likelihoods) * np.array(given.priors)[:, None]
        classes, values = joint.shape
        loss = (1 - np.eye(classes)) * np.array(given.costs or [1] * classes)[:, None]
        rules = product(range(classes), repeat=values)
        risk, rule = min(((loss[:, rule] * joint).sum() / joint.sum(), rule) for rule in rules)
        if not problem.claims:
            assert floats(problem.answer) == pytest.approx(risk)
        for claim in problem.claims:
            kind, x, stated, _ = floats(claim.value)
            local = 1 - joint[rule[x - 1], x - 1] / joint[:, x - 1].sum()
            actual = {"decides": rule[x - 1] + 1, "local": local, "overall": risk}[kind]
            assert claim.right == np.isclose(actual, stated)


def test_gate_2025_q35():
    assert floats(posed(FAMILY, "priors=1/3,2/3 likelihoods=3/4,1/4").answer) == 0.4


def test_no_prediction_is_claimed_where_classes_tie():
    problem = posed(FAMILY, "priors=0.5,0.5 likelihoods=0.2,0.3,0.5;0.2,0.7,0.1 ask=statements")
    assert floats(problem.results["overall"]) == 0.3
    assert {claim.value[1] for claim in problem.claims if claim.tag == "decides"} == {2, 3}


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("priors=0.5,0.5 likelihoods=0,0", "probability 0"),
        ("priors=0.5,0.5 likelihoods=0.1,0.2,0.3", "likelihoods"),
        ("priors=0.5,0.5 likelihoods=0.1,0.2 ask=overall", "add up to 1"),
        ("priors=0.5,0.5 likelihoods=0.1,0.2 ask=cost", "costs"),
    ],
)
def test_bad_values_are_named(typed, named):
    with pytest.raises(BadInput, match=named):
        posed(FAMILY, typed)
