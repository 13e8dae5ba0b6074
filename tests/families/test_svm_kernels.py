import re

import numpy as np
import pytest
from sklearn.metrics.pairwise import polynomial_kernel, rbf_kernel
from sklearn.preprocessing import PolynomialFeatures
from sklearn.svm import SVC
from support import drawn, floats, posed

from gatequiz.errors import BadInput

FAMILY = "svm/kernels"
PAIR = "points='1,2;0,1'"


def gram(given, left, right=None):
    if given.kernel == "rbf":
        return rbf_kernel(left, right, given.gamma)
    return polynomial_kernel(left, right, given.degree, given.gamma, given.offset)


def squared_distance(g):
    return np.array([1, -1]) @ g[:2, :2] @ [1, -1]


def coordinate(latex, x):
    """The value at x of a coordinate as it is printed."""
    value = -1 if latex.startswith("-") else 1
    latex = re.sub(r"\\sqrt\{(\d+)\}", lambda m: f" {int(m[1]) ** 0.5} ", latex.lstrip("- "))
    for factor in re.sub(r"\\frac\{(.*?)\}\{(\d+)\}", r"\1 /\2", latex).split():
        if found := re.fullmatch(r"x(?:_\{(\d)\})?(?:\^\{(\d)\})?", factor):
            value *= x[int(found[1] or 1) - 1] ** int(found[2] or 1)
        else:
            value *= 1 / float(factor[1:]) if factor[0] == "/" else float(factor)
    return value


def verdict(given, value):
    if given.ask == "map":
        points = np.random.default_rng(0).normal(size=(5, given.features))
        images = np.array([[coordinate(c, x) for c in value.coordinates] for x in points])
        return np.allclose(images @ images.T, gram(given, points))
    g = gram(given, given.points)
    if value.name == "eigenvalues":
        return (min(np.linalg.eigvalsh(g)) < -1e-9) == (value.value == "a")
    truths = {
        "entry": g[1, 2],
        "trace": np.trace(g),
        "length": g[2, 2] ** 0.5,
        "distance": squared_distance(g),
    }
    return np.isclose(float(value.value), truths[value.name], atol=0)


def expected(given):
    if given.ask == "dimension":
        degrees = (0 if given.offset else given.degree, given.degree)
        monomials = PolynomialFeatures(degrees, include_bias=bool(given.offset))
        return monomials.fit(np.zeros((1, given.features))).n_output_features_
    g = gram(given, given.points)
    if given.ask == "decision":
        weights = np.multiply(given.alphas, given.labels)
        return (gram(given, [given.x], given.points) @ weights)[0] + given.b
    if given.ask == "trained":
        model = SVC(kernel="precomputed", C=1e6, tol=1e-8).fit(g, given.labels)
        return model.decision_function(gram(given, [given.x], given.points))[0]
    return {"gram": g, "value": g[0, 1], "distance": squared_distance(g)}[given.ask]


def test_keys_match_the_oracle():
    for given, problem in drawn(FAMILY, 300):
        for claim in problem.claims:
            assert claim.right == verdict(given, claim.value)
        if not problem.claims:
            assert np.allclose(floats(problem.answer), expected(given), atol=1e-6)


@pytest.mark.parametrize(("offset", "dimension"), [(1, 10), (0, 4)])
def test_the_dimension_is_the_rank_of_a_large_gram_matrix(offset, dimension):
    points = np.random.default_rng(0).normal(size=(30, 2))
    assert np.linalg.matrix_rank(polynomial_kernel(points, None, 3, 1, offset)) == dimension
    assert posed(FAMILY, f"ask=dimension features=2 degree=3 offset={offset}").answer == dimension


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("degree=2", "Missing: points"),
        (f"{PAIR} degree=0", "degree must"),
        (f"{PAIR} gamma=0", "gamma must"),
        (f"{PAIR} offset=-1", "not a kernel"),
        ("points=1,2 ask=value", "exactly two rows"),
        (f"{PAIR} ask=claims", "three points"),
        (f"{PAIR} ask=decision labels=1,-1 alphas=1,1", "needs x"),
        (f"{PAIR} ask=decision labels=1,-1 alphas=1,-1 x=0,0", "alphas must"),
        ("points='1;-1' offset=0 ask=trained labels=1,-1 x=0", "two points to one"),
        (f"{PAIR} labels=1,-1 alphas=1,1", "go with ask=decision"),
        ("ask=dimension", "needs features"),
        ("ask=dimension features=2 kernel=rbf", "no finite feature map"),
        ("ask=map features=9", "55 coordinates"),
    ],
)
def test_bad_values_are_named(typed, named):
    with pytest.raises(BadInput, match=named):
        posed(FAMILY, typed)
