import numpy as np
import pytest
from network_oracle import agrees, gradient, layer_outputs, output
from support import drawn, posed

from gatequiz.errors import BadInput

FAMILY = "network/backpropagation"


def differences(given):
    def objective(x, weights=None):
        y = output(given, x, weights)
        return y if given.target is None else (y - given.target) ** 2 / 2

    def of_weights(flat):
        rest = iter(flat)
        weights = [[[next(rest) for _ in row] for row in rows] for rows in given.weights]
        return objective(given.x, weights)

    if given.ask == "input":
        return gradient(objective, given.x)
    return gradient(of_weights, np.concatenate([np.ravel(rows) for rows in given.weights]))


def test_keys_match_finite_differences():
    met = set()
    for given, problem in drawn(FAMILY, 330):
        expected = differences(given)
        assert agrees(problem.answer, expected[[i - 1 for i in given.index or range(1, 7)]])
        for said, right, *_ in problem.claims:
            assert right == agrees(said.stated, expected[said.subject - 1])
        assert all(layer.any() for layer in layer_outputs(given, given.x)[:-1])
        met.add((given.hidden, given.output))
    assert len(met) == 4, "ReLU and the sigmoid, each in the hidden layer and at the output"


def test_gate_2025_q42():
    typed = "weights=1,1;1,-1|4,-1 x=2,3 output=relu ask=pair index=1,6"
    assert posed(FAMILY, typed).answer == (8, 0)


def test_a_unit_at_the_corner_has_slope_zero_and_the_stem_is_told():
    problem = posed(FAMILY, "weights=1,-1|3 x=2,2 index=1")
    assert (problem.answer, problem.values["corner"]) == (0, True)


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("weights=1,2;3,4 x=1,2", "one output"),
        ("weights=1,2|3 x=1,2 index=4", "index"),
        ("weights=1,2|3 x=1,2 index=1,1", "twice"),
        ("weights=1,2|3 x=1,2 ask=loss", "target"),
        ("weights=1,2|3 x=1,2 ask=claims hidden=sigmoid", "no sigmoid"),
    ],
)
def test_bad_values_are_named(typed, named):
    with pytest.raises(BadInput, match=named):
        posed(FAMILY, typed)
