import numpy as np
import pytest
from network_oracle import FUNCTIONS, agrees, gradient
from support import drawn, posed

from gatequiz.errors import BadInput

FAMILY = "network/gradient-step"


def descend(given, eta):
    """The gradient, the new parameters with any bias last, and both errors and losses."""
    x, old = (given.x, given.w) if given.b is None else ([*given.x, 1], [*given.w, given.b])

    def error(parameters):
        return FUNCTIONS[given.activation](np.dot(parameters, x)) - given.target

    def loss(parameters):
        return error(parameters) ** 2 / (2 if given.half else 1)

    slopes = gradient(loss, old)
    new = old - eta * slopes
    return slopes, new, error(old) * error(new), loss(old), loss(new)


def test_keys_match_finite_differences():
    for given, problem in drawn(FAMILY, 360):
        slopes, new, errors, before, after = descend(given, given.eta or float(problem.answer))
        if given.ask == "rate":
            assert after < 1e-12 < before
            continue
        expected = {"weight": new[(given.index or 1) - 1], "loss": after}
        assert agrees(problem.answer, expected.get(given.ask, new[: len(given.w)]))
        for said, right, *_ in problem.claims:
            i = said.subject - 1
            values = {"gradient": slopes[i], "weight": new[i], "bias": new[-1], "before": before}
            if said.kind in values:
                assert right == agrees(said.stated, values[said.kind])
            else:
                assert right == {"falls": after < before, "crosses": errors < 0}[said.kind]


def test_a_relu_that_is_off_does_not_learn():
    assert posed(FAMILY, "w=1,-2 x=1,1 target=3 eta=1 activation=relu").answer == (1, -2)


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("w=1,2 x=1 target=0 eta=1", "x has 1"),
        ("w=1 x=1 target=0", "eta"),
        ("w=1 x=1 target=0 eta=-1", "eta"),
        ("w=1 x=1 target=1 ask=rate", "already"),
        ("w=1 x=0 target=1 ask=rate", "no step"),
        ("w=1 x=1 target=0 eta=1 ask=loss activation=sigmoid", "activation"),
    ],
)
def test_bad_values_are_named(typed, named):
    with pytest.raises(BadInput, match=named):
        posed(FAMILY, typed)
