import numpy as np
import pytest
from network_oracle import agrees, gradient, layer_outputs, output
from support import drawn, posed

from gatequiz.errors import BadInput

FAMILY = "network/equivalent-neuron"


def test_the_neuron_is_the_networks_tangent_wherever_the_stem_says():
    random = np.random.default_rng(0)
    for given, problem in drawn(FAMILY, 360):
        shape = (3, len(given.weights[0][0]))
        if given.x:
            points = given.x + random.uniform(-0.01, 0.01, shape)
        else:
            points = random.uniform(0.01 if given.hidden == "relu" else -9, 9, shape)
        for x in points:
            w = gradient(lambda at, net=given: output(net, at), x)
            b = output(given, x) - w @ x
            expected = {"weight": w[(given.index or 1) - 1], "bias": b}.get(given.ask, w)
            assert agrees(problem.answer, expected)
            units = np.concatenate(layer_outputs(given, x))
            for said, right, *_ in problem.claims:
                if said.kind == "off":
                    assert right == (units[int(said.subject[3]) - 1] == 0)
                else:
                    assert right == agrees(said.stated, [b, *w][said.subject])


def test_gate_2024_q43():
    typed = "weights=1,1,0;1,0,1;1,1,1|2,2,2;2,2,2|3,3 output=relu"
    assert posed(FAMILY, typed).answer == (36, 24, 24)


def test_a_unit_that_feeds_nothing_may_switch():
    assert posed(FAMILY, "weights=1,-1;1,1|0,2").answer == (2, 2)


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("weights=1,-1|2", "h1 is on for some"),
        ("weights=1,-1|2 x=3,3", "corner"),
        ("weights=1,1|2 ask=local", "needs x"),
        ("weights=1,1|2 x=1", "x has 1"),
        ("weights=1,1|2 ask=weight index=3", "index"),
    ],
)
def test_bad_values_are_named(typed, named):
    with pytest.raises(BadInput, match=named):
        posed(FAMILY, typed)
