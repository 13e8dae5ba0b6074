import numpy as np
import pytest
from network_oracle import agrees, layer_outputs, output
from support import drawn, floats, posed

from gatequiz.errors import BadInput

FAMILY = "network/forward"


def test_keys_match_a_pass_in_floats():
    for given, problem in drawn(FAMILY, 340):
        if given.ask == "inputs":
            rights = [output(given, x) > 0 for x in given.points]
            assert [claim.right for claim in problem.claims] == rights
            continue
        assert agrees(problem.answer, output(given, given.x))
        *hidden, y = np.concatenate(layer_outputs(given, given.x))
        units = {f"h_{{{i}}}": value for i, value in enumerate(hidden, 1)} | {"y": y}
        for said, right, *_ in problem.claims:
            factor = {"doubled": 2, "negated": -1}.get(said.kind)
            actual = output(given, factor * np.array(given.x)) if factor else units[said.subject]
            assert right == agrees(said.stated, actual)


def test_sigmoid_layers_and_two_outputs():
    typed = 'weights="0.15,0.2;0.25,0.3|0.4,0.45;0.5,0.55" biases="0.35,0.35;0.6,0.6" x=0.05,0.1'
    problem = posed(FAMILY, f"{typed} hidden=sigmoid output=sigmoid")
    assert floats(problem.answer) == pytest.approx([0.751365, 0.772928], abs=1e-6)


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("weights=1,2", "Missing: x"),
        ("weights=1,2 x=1", "x has 1"),
        ("weights=1,2;3,4|1 x=1,2", "layer 2"),
        ("weights=1,2 biases=1,2 x=1,2", "biases"),
        ("weights=1|1|1|1|1 x=1", "limit"),
        ("weights=100 x=1 output=sigmoid", "limit"),
        ("weights=1,2 ask=inputs", "points"),
    ],
)
def test_bad_values_are_named(typed, named):
    with pytest.raises(BadInput, match=named):
        posed(FAMILY, typed)
