import numpy as np
import pytest
from sklearn.metrics import mutual_info_score
from support import drawn, posed
from tree_oracle import counts_of, gain, impurity, in_band

from gatequiz.errors import BadInput
from gatequiz.generation.ranges import key_range
from gatequiz.generation.solve import solve

FAMILY = "tree/information-gain"


def test_keys_and_claims_match_scikit_learn():
    for given, problem in drawn(FAMILY, 255):
        counts = np.array(given.counts or counts_of(given.examples, given.attribute))
        nodes = [impurity(row, given.measure) for row in (counts.sum(axis=0), *counts)]
        fall = gain(counts, "gini")
        if given.measure == "entropy":
            fall = mutual_info_score(None, None, contingency=counts) / np.log(2)
        expected = {
            "gain": fall,
            "remainder": nodes[0] - fall,
            "ratio": fall / impurity(counts.sum(axis=1), "entropy"),
        }
        if given.ask != "claims":
            assert float(problem.answer) == pytest.approx(expected[given.ask])
        for claim in problem.claims:
            band = claim.value
            value = nodes[band.subject] if band.kind == "node" else expected[band.kind]
            assert claim.right == in_band(value, band)


def test_gate_2024_q62():
    assert str(key_range(posed(FAMILY, "counts=3,2;1,4"))) == "0.12 to 0.13"


def test_an_exact_answer_has_a_one_point_key():
    assert str(key_range(posed(FAMILY, "counts=2,0;1,3 measure=gini"))) == "0.25 to 0.25"


def test_rounded_working_is_not_called_equal():
    assert r"(0) \approx 0.4$$" in solve(FAMILY, ["counts=3,6;1,0", "measure=gini"]).solution


def test_a_slip_that_lands_in_the_true_band_is_not_blamed_for_missing_it():
    claims = posed(FAMILY, "counts=1,1;0,3;3,2 measure=gini ask=claims").claims
    tags = {claim.tag for claim in claims if claim.right and claim.value.kind == "gain"}
    assert tags == {"misjudged-gain"}


def test_a_useless_split_gains_exactly_nothing():
    assert posed(FAMILY, "counts=1,2;3,6").answer == 0


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("measure=gini", "either counts"),
        ("counts=3,2", "each branch"),
        ("counts=3,2;1", "Row 2 of counts"),
        ("counts=3,2;1,4 ask=ratio measure=gini", "entropy only"),
        ("examples=F,Y;a,p;b,q attribute=Y", "one of F"),
        ("examples=F,Y;a,p;a,q attribute=F", "one value"),
    ],
)
def test_bad_values_are_named(typed, named):
    with pytest.raises(BadInput, match=named):
        posed(FAMILY, typed)
