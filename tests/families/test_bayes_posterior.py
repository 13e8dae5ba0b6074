import numpy as np
import pytest
from scipy.stats import bernoulli
from sklearn.naive_bayes import CategoricalNB
from support import drawn, floats, posed

from gatequiz.errors import BadInput
from gatequiz.generation.ranges import Range, key_range

FAMILY = "bayes/posterior"


def priors_and_joints(given):
    if given.priors:
        return given.priors, given.priors * bernoulli.pmf(given.x, given.likelihoods).prod(axis=1)
    model = CategoricalNB(alpha=given.alpha or 1e-12).fit(given.points, given.labels)
    return np.exp(model.class_log_prior_), np.exp(model.predict_joint_log_proba([given.x])[0])


def test_keys_and_verdicts_match_scikit_learn():
    for given, problem in drawn(FAMILY, 210):
        priors, joints = priors_and_joints(given)
        at = given.target - 1
        if not problem.claims:
            below = joints.sum() if given.ask == "posterior" else joints[1 - at]
            assert floats(problem.answer) == pytest.approx(joints[at] / below)
        sizes = {
            "predicts": joints,
            "equal-priors": joints / priors,
            "likelihood": joints / priors,
            "posterior": joints / joints.sum(),
            "evidence": [joints.sum()] * 2,
        }
        for claim in problem.claims:
            kind, label, stated, *_ = floats(claim.value)
            expected = max(sizes[kind]) if kind in ("predicts", "equal-priors") else stated
            assert claim.right == np.isclose(sizes[kind][int(label) - 1], expected)


def test_no_prediction_is_claimed_where_classes_tie():
    claims = posed(FAMILY, "x=1 priors=0.2,0.8 likelihoods=0.8;0.2 ask=statements").claims
    assert {claim.tag for claim in claims} == {
        "equal-priors",
        "likelihood",
        "posterior",
        "evidence",
    }


def test_small_exact_scores_do_not_widen_the_key():
    typed = "x=1,1,1 priors=0.6,0.4 likelihoods=0.6,0.2,0.1;0.8,0.8,0.2 target=2 ask=odds"
    assert key_range(posed(FAMILY, typed)) == Range(711, 712, 2)


def test_odds_can_be_zero():
    assert posed(FAMILY, "x=1 points=0;1 labels=1,2 ask=odds").answer == 0


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("x=1", "either"),
        ("x=0 points=0;1 labels=1,2 ask=odds", "infinite"),
        ("x=1 priors=0.5,0.6 likelihoods=0.1;0.2", "priors"),
        ("x=1 priors=0.5,0.5 likelihoods=0.1;2", "likelihoods"),
        ("x=2 priors=0.5,0.5 likelihoods=0.1;0.2", "only 0 and 1"),
        ("x=2 points=0;1 labels=1,2", "alpha=1"),
        ("x=1 points=0;1 labels=2,3", "target"),
    ],
)
def test_bad_values_are_named(typed, named):
    with pytest.raises(BadInput, match=named):
        posed(FAMILY, typed)
