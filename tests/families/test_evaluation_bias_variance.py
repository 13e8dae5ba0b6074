import numpy as np
import pytest
from support import drawn, floats, posed

from gatequiz.errors import BadInput

FAMILY = "evaluation/bias-variance"


def error(outcomes, given, weights=None):
    """Straight from the definition, with noise that is one deviation up or down."""
    targets = given.truth + np.sqrt(given.noise) * np.array([[1], [-1]])
    return np.average((np.array(outcomes) - targets) ** 2, axis=1, weights=weights).mean()


def ensemble_error(given):
    chances = np.bincount(np.array(given.predictions, int) + 10)
    sums = np.polynomial.polynomial.polypow(chances, given.models)
    return error(np.arange(len(sums)) / given.models - 10, given, sums)


def test_keys_and_verdicts_match_the_definition():
    for given, problem in drawn(FAMILY, 280):
        outcomes = np.array(given.predictions) * (given.factor or 1)
        if given.ask == "variance":
            assert floats(problem.answer) == pytest.approx(outcomes.var())
        elif not problem.claims:
            expected = ensemble_error(given) if given.models else error(outcomes, given)
            assert floats(problem.answer) == pytest.approx(expected)
        parts = {
            "squared_bias": lambda p, given: (np.mean(p) - given.truth) ** 2,
            "variance": lambda p, _: np.var(p),
            "error": error,
        }
        for claim in problem.claims:
            kind, part, model, stated, _ = claim.value
            mine, theirs = (outcomes, given.rival)[:: 1 if model == 1 else -1]
            size = parts[part]([np.mean(mine)] if kind == "limit" else mine, given)
            lower = size < parts[part](theirs, given)
            assert claim.right == (lower if kind == "lower" else np.isclose(size, float(stated)))


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("predictions=1,2 truth=1 noise=-1", "noise"),
        ("predictions=1,2 truth=1 ask=average", "models"),
        ("predictions=1,2 truth=1 ask=average models=0", "models"),
        ("predictions=1,2 truth=1 rival=1,2", "ask=compare"),
    ],
)
def test_bad_values_are_named(typed, named):
    with pytest.raises(BadInput, match=named):
        posed(FAMILY, typed)
