from collections import Counter

import numpy as np
import pytest
from scipy.optimize import brentq
from scipy.special import softmax
from scipy.stats import multivariate_normal
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from support import command, drawn, floats, posed

from gatequiz.errors import BadInput

FAMILY = "discriminant/gaussian"


def covariance(given):
    return np.diag(given.cov[0]) if len(given.cov) == 1 else np.array(given.cov)


def from_densities(given, cov=None, prior=None):
    """The answer by Bayes' rule on scipy's densities, with no formula for the boundary."""
    cov = covariance(given) if cov is None else cov
    prior = given.prior if prior is None else prior

    def joint(x):
        densities = [multivariate_normal.logpdf(x, mu, cov) for mu in (given.first, given.second)]
        return np.log([prior, 1 - prior]) + densities

    def log_odds(x):
        return np.subtract(*joint(x))

    origin = np.zeros(len(given.first))
    return {
        "threshold": lambda: brentq(log_odds, -500, 500),
        "weights": lambda: [log_odds(unit) - log_odds(origin) for unit in np.eye(len(origin))],
        "bias": lambda: log_odds(origin),
        "log-odds": lambda: log_odds(given.x),
        "posterior": lambda: softmax(joint(given.x))[0],
    }[given.ask]()


def pooled(given):
    values = np.array(given.first + given.second)[:, None]
    labels = [1] * len(given.first) + [2] * len(given.second)
    likeliest = LinearDiscriminantAnalysis(solver="lsqr").fit(values, labels).covariance_.item()
    return likeliest if given.divisor == "n" else likeliest * len(labels) / (len(labels) - 2)


def test_keys_match_scipy_and_scikit_learn():
    met = Counter()
    for given, problem in drawn(FAMILY, 930):
        expected = pooled(given) if given.ask == "pooled" else from_densities(given)
        assert floats(problem.answer) == pytest.approx(expected, abs=1e-8)
        met[given.ask] += 1
    assert len(met) == 6
    assert min(met.values()) > 50


def test_mistakes_are_the_answers_of_the_models_that_they_name():
    met = set()
    for given, problem in drawn(FAMILY, 310):
        if given.ask == "pooled":
            continue
        cov = covariance(given)
        models = {
            "ignored-priors": {"prior": 0.5},
            "flipped-priors": {"prior": 1 - given.prior},
            "ignored-covariance": {"cov": np.eye(len(cov))},
            "not-inverted": {"cov": np.linalg.inv(cov)},
            "used-deviation": {"cov": np.sqrt(abs(cov))},
            "ignored-correlation": {"cov": np.diag(np.diag(cov))},
            "inverse-signs": {"cov": 2 * np.diag(np.diag(cov)) - cov},
            "inverse-unswapped": {"cov": cov[::-1, ::-1]},
            "forgot-determinant": {"cov": cov / np.linalg.det(cov)},
            "forgot-half": {"cov": cov / 2},
        }
        for tag, value in problem.mistakes:
            if tag in models:
                expected = from_densities(given, **models[tag])
                assert floats(value) == pytest.approx(expected, abs=1e-7), tag
                met.add(tag)
    assert met == set(models)


@pytest.mark.parametrize("cov", ["2", "2,2", "'2,0;0,2'"])
def test_three_ways_to_type_a_covariance(cov):
    assert posed(FAMILY, f"first=4,1 second=0,3 cov={cov} ask=weights").answer == (2, -1)


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("first=-1 second=1 cov=2 x=0", "the classes tie"),
        ("first=-1 second=1 cov=2 x=0 prior=0.25", "class 2 is the more probable"),
        ("first=1 second=-1 cov=1 x=1000", "≈ 1.00"),
        ("first=-3 second=3 cov=2 ask=threshold", "predicted below the threshold"),
        ("first=3 second=-3 cov=2 prior=0.2 ask=threshold", "Class 2 has the greater prior"),
        ("first=2,2 second=1,3 divisor=n ask=pooled", "maximum-likelihood"),
    ],
)
def test_solutions_at_the_edges(typed, said):
    printed = command("solve", FAMILY, *typed.split(), check=True).stdout.decode()
    assert said in " ".join(printed.split())


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("first=1 second=2 cov=0 x=1", "variance in cov"),
        ("first=1,0 second=2,0 cov=1,-1 x=1,1", "variance in cov"),
        ("first=1,0 second=2,0 cov='1,2;2,4' x=1,1", "singular"),
        ("first=1,0 second=2,0 cov='1,2;2,1' x=1,1", "positive definite"),
        ("first=1,0 second=2,0 cov='2,1;0,2' x=1,1", "symmetric"),
        ("first=1,0 second=2,0 cov=1,2,3 x=1,1", "cov is 1 by 3"),
        ("first=1,0 second=2,0 cov='1,0;1' x=1,1", "Row 2"),
        ("first=1,0 second=1,0 cov=1 x=1,1", "equal means"),
        ("first=1,0 second=2 cov=1 x=1,1", "second has 1"),
        ("first=1,0 second=2,0 cov=1 x=1", "x has 1"),
        ("first=1,0 second=2,0 cov=1 ask=threshold", "one feature"),
        ("first=1,0,0,0,0 second=2,0,0,0,0 cov=1 ask=bias", "limit is 4"),
        ("first=1 second=2 cov=1 x=1 prior=0", "prior"),
        ("first=1 second=2 cov=1 x=1 prior=1", "prior"),
        ("first=999999999999 second=1 cov=0.000001 x=3", "15 digits"),
        ("first=1 second=2 cov=1", "needs the point x"),
        ("first=1 second=2 x=1", "cov is needed"),
        ("first=1 second=2,3 ask=pooled", "first needs"),
        ("first=1,1 second=2,2 ask=pooled", "spread"),
        ("first=1,2 second=2,4 cov=1 ask=pooled", "no cov"),
    ],
)
def test_bad_values_are_named(typed, named):
    with pytest.raises(BadInput, match=named):
        posed(FAMILY, typed)
